<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-olslab">
    <comment>OLS Lab project</comment>
    <icon name="olsgui"/>
    <glob pattern="*.olslab"/>
  </mime-type>
</mime-info>

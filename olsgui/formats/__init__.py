"""Files in and out: tables, project files and reports. No Qt."""

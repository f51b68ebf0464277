"""Builds a declared panel, inside a page that a layout can place anywhere."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from olsgui.document.document import Document
from olsgui.i18n import _
from olsgui.ui.specs import PanelSpec
from olsgui.ui.widgets.basic import column, holding, scrolling
from olsgui.ui.widgets.lazy_panel import LazyPanel
from olsgui.workspace.view import View
from olsgui.workspace.workspace import Workspace

OpenDocument = Callable[[Document, str], object]


class PanelHost:
    def __init__(self, spec: PanelSpec, workspace: Workspace, open_document: OpenDocument) -> None:
        self.spec, self._workspace, self._open_document = spec, workspace, open_document
        self.page: QWidget
        self._content: Callable[[], Any]
        if spec.is_lazy:
            lazy = LazyPanel(workspace, self._build, spec.reveals_answer, spec.shows_steps)
            self.page, self._content = lazy, lambda: lazy.content
        else:
            content = self._build()
            self.page, self._content = content, lambda: content
            if spec.reveals_answer:
                self.page = LazyPanel(workspace, self._content, shows_steps=spec.shows_steps)
            elif spec.visible_when:  # the widget itself may also show and hide itself
                self.page = holding(column(content))
        self.page.setAccessibleName(_(spec.title))

    @property
    def widget(self) -> Any:
        """What `spec.build` returned. Builds a lazy panel if it has not been shown yet."""
        return self._content().widget() if self.spec.scrolls else self._content()

    @property
    def focus_target(self) -> QWidget | None:
        return self.spec.focus_target(self.widget) if self.spec.focus_target else self.page

    @property
    def is_folded(self) -> bool:
        """Never while it is covered, since the cover needs room."""
        return self.spec.folds and self.widget.is_folded and not self.widget.isHidden()

    def is_wanted(self, view: View) -> bool:
        return self.spec.visible_when is None or self.spec.visible_when(view)

    def _build(self) -> QWidget:
        widget = self.spec.build(self._workspace)
        if self.spec.makes_documents:
            widget.document_made.connect(self._open_document)  # type: ignore[attr-defined]
        return scrolling(widget) if self.spec.scrolls else widget

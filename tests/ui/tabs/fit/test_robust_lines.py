from PySide6.QtWidgets import QLabel

from tests.samples import five_houses, points


def says_it_did_not_converge(user):
    labels = user.window.fit_panel.findChildren(QLabel)
    return any("did not converge" in label.text() for label in labels if label.isVisible())


def test_the_plot_says_when_hubers_fit_did_not_converge(user):
    user.open(points((3, 7), (6, 8), (9, 3)))
    user.workspace.set_view(huber=True)
    assert says_it_did_not_converge(user)
    user.open(five_houses())
    user.workspace.set_view(huber=True)
    assert not says_it_did_not_converge(user)

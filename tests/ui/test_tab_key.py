from PySide6.QtCore import Qt

from tests.ui.referee import Referee


def test_tab_reaches_buttons_where_the_system_would_have_it_stop_only_at_text(qapp, tmp_path):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    referee, stops = Referee(qapp, tmp_path), set()
    for _ in range(30):
        referee.press("Tab")
        stops.add(qapp.focusWidget())
    referee.leave()
    assert len(stops) > 20

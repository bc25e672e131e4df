import itertools

from PySide6.QtWidgets import QLabel


class Counter(QLabel):
    def report(self, count):
        self.setText(str(count))


def test_a_job_ends_with_the_widget_that_it_reports_to(open_window):
    user, counter = open_window("lda"), Counter()
    user.session.jobs.start(itertools.chain([1], itertools.repeat(None)), counter.report)
    user.wait(lambda: counter.text() == "1")
    counter.deleteLater()
    user.wait(lambda: not user.session.jobs.running, seconds=10)


def test_the_launch_timer_may_fire_after_a_quick_quit(open_window):
    user = open_window("lda")
    user.window.close()
    user.session.compiler.start()
    assert user.session.jobs.running == []

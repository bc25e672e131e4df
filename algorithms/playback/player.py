"""Turns requests into frames, keeping the run and the last answer from one request to the next."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

from algorithms.data.scene import Scene
from algorithms.playback.frame import Frame, Request
from algorithms.playback.study import Findings, Moment
from algorithms.run import Run, State
from algorithms.text import InputError

FIRST_GLIMPSE = 0.04  # seconds of solving before a provisional frame is shown
BETWEEN_GLIMPSES = 0.15
SHORT_STORY = 0.008  # a story this quick comes with its answer, so that the panels do not flicker


class Player:
    def __init__(self) -> None:
        self._question: object = None
        self._warm: State | None = None
        self._findings: Findings = {}
        self._ahead: tuple[State, Findings] | None = None

    def frames(self, request: Request) -> Iterator[Frame | None]:
        """Ever better frames for the request; the last is final. Every yield is a place to stop for a newer one."""
        if request.hold:
            yield Frame(request, notice=request.hold)
            return
        try:
            self._open(request.scene)
            if request.step is None:
                yield from self._solve(request)
            yield from self._tell(request)
        except InputError as error:
            self._question = None
            yield Frame(request, notice=error.message)

    def anticipate(self, request: Request) -> Iterator[None]:
        """With nothing else to do, study the next step, since that is what is most often asked for next."""
        step = request.step
        if (
            step is not None
            and not request.moving
            and request.scene.question == self._question
            and step + 1 < self._run.steps
        ):
            state, findings = self._run.state(step + 1), dict(self._findings)
            self._ahead = (state, findings)
            for study in request.studies:
                yield
                Moment(request.scene, self._run, state, False, findings).study(study)

    def final_frame(self, request: Request) -> Frame:
        *_, last = filter(None, self.frames(request))
        return last

    def _open(self, scene: Scene) -> None:
        if scene.question != self._question:
            self._question = None
            self._run: Run[Any] = scene.run()
            self._solving: Iterator[State] | None = None
            self._answer: State | None = None
            self._ahead = None
            self._seen: tuple[object, State] | None = None
            self._question = scene.question

    def _solve(self, request: Request) -> Iterator[Frame | None]:
        if self._answer or self._run.finished:
            return
        self._solving = self._solving or self._run.answer(self._warm)
        glimpse, shown = perf_counter() + FIRST_GLIMPSE, False
        for state in self._solving:
            if state.model or state.progress is not None:
                self._warm = state
            if state.outcome:
                self._answer = state
            elif perf_counter() > glimpse:
                yield self._frame(request, state)
                glimpse, shown = perf_counter() + BETWEEN_GLIMPSES, True
            elif shown:  # not before: under a continuous drag, frames must keep arriving
                yield None

    def _tell(self, request: Request) -> Iterator[Frame | None]:
        run = self._run
        wanted = not (request.moving or request.halted)
        glimpse = perf_counter() + (SHORT_STORY if run.steps == 0 else 0)
        shown = False
        while not run.finished and (wanted or run.steps < (request.step or 0)):
            reached = run.steps >= (request.step or 0)
            if reached and perf_counter() >= glimpse:
                yield self._frame(request, self._state(request.step))
                glimpse, shown = perf_counter() + BETWEEN_GLIMPSES, True
            elif shown or not reached:
                yield None
            run.extend()
        state = self._state(request.step)
        yield (frame := self._frame(request, state))
        while any(study.unfinished(frame.results[type(study)]) for study in request.studies):
            yield (frame := self._frame(request, state))

    def _state(self, step: int | None) -> State:
        run = self._run
        if step is None and self._answer and not run.finished:
            return self._answer
        step = run.steps if step is None else min(step, run.steps)
        # The same state object again lets the studies be reused.
        key = (step, run.finished and step == run.steps)
        if self._seen is None or self._seen[0] != key:
            if self._ahead and self._ahead[0].step == step:
                (state, self._findings), self._ahead = self._ahead, None
            else:
                state = run.state(step)
            self._seen = (key, state)
        return self._seen[1]

    def _frame(self, request: Request, state: State) -> Frame:
        moment = Moment(request.scene, self._run, state, request.moving, self._findings)
        results = {type(study): moment.study(study) for study in request.studies}
        return Frame(request, state, None, self._run.steps, self._run.finished, results)

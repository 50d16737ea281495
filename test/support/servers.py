"""An action server that does as a test says."""

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.task import Future


class Server:
    def __init__(self, graph, kind, name, *, accepts=True, at_once=True):
        self.goals, self.handles, self.asked_to_cancel = [], [], []
        self._accepts, self._graph, self._endings = accepts, graph, {}
        self._released = Future(executor=graph.node.executor)
        self._kind = kind
        if at_once:
            self.answer()
        self._server = ActionServer(
            graph.node,
            kind,
            name,
            self._execute,
            goal_callback=self._on_goal,
            handle_accepted_callback=self.handles.append,
            cancel_callback=self._on_cancel,
        )

    def answer(self):
        self._released.set_result(None)

    def end(self, index, how, **result):
        """Wait for that goal, then `succeed`, `abort` or report it `canceled`."""
        self._graph.until(lambda: len(self.handles) > index)
        self._endings[id(self.handles[index])] = how, result
        self.handles[index].execute()

    async def _on_goal(self, goal):
        self.goals.append(goal)
        await self._released
        return GoalResponse.ACCEPT if self._accepts else GoalResponse.REJECT

    def _on_cancel(self, handle):
        self.asked_to_cancel.append(self.handles.index(handle))
        return CancelResponse.ACCEPT

    def _execute(self, handle):
        how, result = self._endings[id(handle)]
        getattr(handle, how)()
        return self._kind.Result(**result)

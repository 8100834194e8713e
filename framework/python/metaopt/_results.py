"""What a run has found."""

import base64
import html
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._declared_variables import Declared
from ._front_picture import front_svg
from ._variables import Space, arguments_for


class Fields:
    """The fields of a JSON object as attributes. `fields` has them all."""

    def __init__(self, text: bytes) -> None:
        self.fields: dict[str, Any] = json.loads(text.decode(errors="replace"))

    def __getattr__(self, name: str) -> Any:
        fields = vars(self).get("fields", {})
        if name not in fields:
            raise AttributeError(f"there is no field {name!r}; there are: {', '.join(fields)}")
        return fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.fields]


class _Values(dict[str, Any]):
    """A solution's variables as the user's own objects. `shown` has them as the JSON does."""

    shown: dict[str, Any]


class Result(Fields):
    """Its attributes are the fields of the command line's JSON, such as `status`, `objective`, `solution`, `variables`
    and `front`. `picture` is the solution as SVG, or empty. A notebook shows that, or the front.
    """

    def __init__(self, text: bytes, picture: bytes = b"", space: Space | None = None) -> None:
        super().__init__(text)
        self.picture = picture.decode(errors="replace")
        self._space = space or {}
        for point in (self.fields, self.fields.get("nearest_miss", {}), *self.fields.get("front", ())):
            if self._space and point.get("variables"):
                point["variables"] = self._values_of(point["variables"])
        if self._space:
            self.fields.setdefault("variables", None)  # as when no call has ended in time
        if self._space and "solutions" in self.fields:
            self.fields["solutions"] = [self._values_of(shown) for shown in self.fields["solutions"]]
        is_function = any(not isinstance(variable, Declared) for variable in self._space.values())
        if is_function and isinstance(self.fields.get("objective"), int):
            self.fields["objective"] = float(self.fields["objective"])

    def _values_of(self, shown: dict[str, Any]) -> _Values:
        values = _Values({name: None if shown[name] is None else variable._plain(shown[name])
                          for name, variable in self._space.items()})
        values.shown = shown
        return values

    def arguments(self, point: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The solution, or a point of `front`, as your function gets it: `function(**result.arguments())`."""
        chosen = self.fields if point is None else point
        values = chosen.get("variables") if isinstance(chosen, Mapping) else None
        if not isinstance(values, _Values):
            raise ValueError("there are no variables; with several objectives, pass a point such as `result.front[0]`")
        shown = values.shown
        return arguments_for(self._space, [None if shown[name] is None else variable._from_json(shown[name])
                                           for name, variable in self._space.items()])

    @property
    def failing(self) -> list[str]:
        """The names of the constraints that the solution breaks, the worst first. `constraints` says by how much."""
        return list(self._excesses())

    def _excesses(self) -> dict[str, Any]:
        constraints = self.fields.get("nearest_miss", self.fields).get("constraints") or {}
        # What was not computed is None, which becomes NaN, and fmax makes that 0.
        excesses = {name: np.fmax(np.array(numbers, dtype=float), 0) for name, numbers in constraints.items()}
        broken = [(name, excess) for name, excess in excesses.items() if excess.any()]
        return dict(sorted(broken, key=lambda named: -float(named[1].sum())))

    def _failures(self) -> list[str]:
        most = 8
        excesses = {} if self.fields.get("feasible") else self._excesses()
        texts = [f"{name} ({np.count_nonzero(excess)} of {excess.size})" if excess.ndim else name
                 for name, excess in list(excesses.items())[:most]]
        return texts + [f"and {len(excesses) - most} more"] * (len(excesses) > most)

    def _summary(self) -> dict[str, Any]:
        shown = {name: self.fields.get(name) for name in ("status", "objective", "feasible", "hypervolume")}
        shown["failing"] = self._failures() or None
        shown["count"] = self.fields.get("count")
        shown["points"] = len(self.fields["front"]) if "front" in self.fields else None
        shown |= {name: self.fields.get(name) for name in ("evaluations", "stop", "seed")}
        return {name: value for name, value in shown.items() if value is not None}

    def __repr__(self) -> str:
        return f"Result({', '.join(f'{name}={value!r}' for name, value in self._summary().items())})"

    def _repr_html_(self) -> str:
        svg = front_svg(self.fields) if self.fields.get("front") else self.picture
        if svg and "xmlns=" not in svg:
            svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        # As an image, a plugin's picture can run no script.
        source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        image = f'<img width="480" style="background: white" alt="The result" src="{source}">' if svg else ""
        rows = "".join(f"<tr><th>{html.escape(name)}</th><td>{html.escape(str(value)[:300])}</td></tr>"
                       for name, value in [*self._summary().items(), *(self.fields.get("variables") or {}).items()])
        return f"{image}<table>{rows}</table>"

"""The public model as it was built, against which a modeller's changes are read."""

import numpy as np

from treadlight.models.engines.cpsat import Proto
from treadlight.models.network import Network
from treadlight.models.public.formulation import Formulation
from treadlight.models.tuning import Tuning

_EVERY_WALKER = 0b1111


class Original:
    """The model's first variables are the arcs of `network`, in order."""

    def __init__(self, formulation: Formulation) -> None:
        flow, proto = formulation.flow, formulation.flow.model.proto
        self.rows = len(proto.constraints)
        self._text = str(proto)
        self._objective_text = str(proto.objective)

        number = formulation.numbers
        tails, heads = np.array([(number[u], number[v]) for u, v in flow.steps], np.intp).reshape(-1, 2).T
        self.network = Network(tails, heads, number[flow.source], number[flow.sink])
        visits = np.array([formulation.visits.get(cell, formulation.never).index for cell in flow.graph])
        # For each arc, the variable that says that its head is visited. No variable says so of a garden's outside.
        self.visit_of = np.where(visits == formulation.never.index, -1, visits)[heads]

        # A maze is bounded like a garden with a rose on every cell. All weightings then agree, so none can shave.
        self.masks = np.full(len(number), 0 if formulation.roses else _EVERY_WALKER)
        tuning = Tuning(early_cuts=False)  # those for the circuit and the worst walker cost more than they save
        self.tuning = tuning if formulation.roses else tuning._replace(patience=0)
        for walker, roses in enumerate(formulation.roses):
            self.masks[[number[cell] for cell in roses]] |= 1 << walker

    def is_all_of(self, text: str) -> bool:
        return text == self._text

    def has_its_rows_in(self, text: str) -> bool:
        """A modeller can edit any row through `model.proto`."""
        return self._text[self._text.index("\nconstraints {") : self._text.rindex("\nobjective {")] in text

    def has_its_objective_in(self, proto: Proto) -> bool:
        return proto.has_objective() and str(proto.objective) == self._objective_text

"""Trains a multilayer perceptron by backpropagation, with scikit-learn."""

import warnings
from dataclasses import dataclass, field

import numpy as np

from emotion_decision.roles.inputs import Matrix
from emotion_decision.roles.networks import Indices, Perceptron

FEW_ROWS = 2000
"""Up to here each step sees every row, which learns small sets far better."""
ROWS_TO_SEE = 4_000_000
DIGITS = 6


@dataclass(frozen=True)
class Backprop:
    neurons: int = field(default=24, metadata={"from": 1, "to": 512})
    layers: int = field(default=2, metadata={"from": 1, "to": 4})
    penalty: float = field(default=0.01, metadata={"from": 0, "to": 100})

    def train(self, inputs: Matrix, decided: Indices, seed: int) -> Perceptron:
        """Every decision, from 0 to the highest, must have an example."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier
        from threadpoolctl import threadpool_limits

        few = len(inputs) <= FEW_ROWS
        classifier = MLPClassifier(
            (self.neurons,) * self.layers,
            activation="tanh",
            solver="lbfgs" if few else "adam",
            alpha=self.penalty if few else self.penalty / 10,
            batch_size=min(256, len(inputs)),
            learning_rate_init=0.005,
            max_iter=600 if few else int(np.clip(ROWS_TO_SEE // len(inputs), 5, 300)),
            random_state=seed % 2**32,
        )
        # The matrices are too small for threads to pay.
        with warnings.catch_warnings(), threadpool_limits(1):
            warnings.simplefilter("ignore", ConvergenceWarning)
            # scikit-learn catches Ctrl-C, and would hand back a half-trained network.
            warnings.filterwarnings("error", "Training interrupted")
            try:
                classifier.fit(inputs, decided)
            except UserWarning:
                raise KeyboardInterrupt from None

        weights, biases = classifier.coefs_, classifier.intercepts_
        if decided.max() == 1:  # two decisions have one output, for the second
            weights[-1], biases[-1] = (
                np.pad(weights[-1], ((0, 0), (1, 0))),
                np.pad(biases[-1], (1, 0)),
            )
        return Perceptron(
            *([each.round(DIGITS) for each in arrays] for arrays in (weights, biases))
        )

"""Trains a small network on solved positions, grades it, rates it, and plots its errors by stage.

pip install scikit-learn matplotlib
python train.py errors.png
"""

import sys
import warnings
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

import connect4 as c4

# A game gives several positions, so a plain slice would test on games that were trained on.
train, test = c4.dataset(100_000, stones=range(42), weak=True).split(test=0.1)


def features(boards: NDArray[Any]) -> NDArray[np.float32]:
    return boards.reshape(len(boards), -1).astype(np.float32)


# The network learns which columns keep the result. A mirror image is another example for free.
boards, keeps = train.observations("pgx"), train.scores == train.value[:, None]
can_err = (keeps != train.legal).any(axis=1)
boards, keeps = boards[can_err], keeps[can_err]
network = MLPClassifier((256, 128), max_iter=20, random_state=0)
warnings.simplefilter("ignore", ConvergenceWarning)
network.fit(features(np.concatenate([boards, boards[:, :, ::-1]])), np.concatenate([keeps, keeps[:, ::-1]]))


def choose(positions: list[c4.Position]) -> list[int]:
    chances = network.predict_proba(features(c4.observations(positions, "pgx")))
    return [max(p.legal_moves, key=chance.__getitem__) for p, chance in zip(positions, chances, strict=True)]


exam = c4.Exam(test.positions)
grades = {"network": exam.grade(choose, batched=True)}
grades |= {level: exam.grade(c4.Agent(level)) for level in ("random", "basic", "medium")}
print(grades["network"])
print(c4.rate(lambda position: choose([position])[0], games=200))

figure, axes = plt.subplots()
rates = {
    name: [100 * stage.error_rate for stage in grade.by_stage.values()] for name, grade in grades.items()
}
for place, (name, heights) in enumerate(rates.items()):
    axes.bar(np.arange(3) + 0.2 * (place - 1.5), heights, width=0.2, label=name)
axes.set_xticks(range(3), list(grades["network"].by_stage))
axes.set_ylabel("mistakes, % of the positions where one is possible")
axes.legend(ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1))
figure.savefig(picture := sys.argv[1] if len(sys.argv) > 1 else "errors.png")
print(f"Wrote {picture}")

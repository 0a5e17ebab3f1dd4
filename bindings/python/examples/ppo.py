"""Trains a small network with PPO in under a minute, then grades, rates and exploits it. It needs only numpy.

python ppo.py [ROUNDS]
"""

import itertools
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import connect4 as c4

Array = NDArray[Any]

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 160
GAMES, STEPS, BATCH, EPOCHS = 1024, 12, 1024, 2
RATE, CLIP, LAMBDA, ENTROPY = 2e-3, 0.2, 0.8, 0.02
lots = np.random.default_rng(0)


class Network:
    """Two hidden layers, and then a logit for each column and a value. It learns by Adam."""

    def __init__(self, *sizes: int) -> None:
        # The last row of each layer is its bias.
        draws = [lots.normal(0, (2 / n) ** 0.5, (n + 1, m)) for n, m in itertools.pairwise(sizes)]
        self.layers = [layer.astype(np.float32) for layer in draws]
        self.layers[-1] *= 0.01
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.layers]
        self.updates = 0

    def __call__(self, boards: Array) -> tuple[Array, Array]:
        """The probability of each column, and the value."""
        self.inputs = [boards.reshape(len(boards), -1).astype(np.float32)]
        for layer in self.layers[:-1]:
            self.inputs.append(np.maximum(self.inputs[-1] @ layer[:-1] + layer[-1], 0))
        outputs = self.inputs[-1] @ self.layers[-1][:-1] + self.layers[-1][-1]
        logits = np.where(boards[:, 0].any(axis=-1), -1e9, outputs[:, :-1])
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, -1])

    def descend(self, slope: Array, rate: float) -> None:
        """Takes the gradient of the loss by the outputs of the last call."""
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for layer, inputs, (mean, square) in list(zip(self.layers, self.inputs, self.moments, strict=True))[
            ::-1
        ]:
            gradient = np.vstack([inputs.T @ slope, slope.sum(axis=0)])
            slope = (slope @ layer[:-1].T) * (inputs > 0)
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)


def play(boards: Array) -> tuple[Array, list[Array]]:
    """Gives the last boards, and each step's board, action, its probability, advantage and return."""
    steps = []
    for _ in range(STEPS):
        probs, values = network(boards)
        actions = (probs / lots.exponential(size=probs.shape)).argmax(axis=1)
        after, rewards, ended, _, _ = env.step(actions)
        steps.append((boards, actions, probs[range(GAMES), actions], values, rewards, ended))
        boards = after
    rows, later = [], network(boards)[1]
    returns = later
    for seen, actions, chances, values, rewards, ended in reversed(steps):
        returns = np.where(ended, rewards, LAMBDA * returns + (1 - LAMBDA) * later)
        rows.append((seen, actions, chances, returns - values, returns))
        later = values
    return boards, [np.concatenate(column) for column in zip(*rows, strict=True)]


def learn(
    boards: Array, actions: Array, chances: Array, advantages: Array, returns: Array, rate: float
) -> None:
    """One step down the clipped objective, the value's squared error, and the entropy."""
    probs, values = network(boards)
    ratios, advantages = probs[range(len(probs)), actions] / chances, advantages / (advantages.std() + 1e-8)
    is_clipped = np.sign(advantages) * (ratios - 1) > CLIP
    slope = (probs - np.eye(7)[actions]) * np.where(is_clipped, 0, advantages * ratios)[:, None]
    logs = np.log(probs + 1e-12)
    slope += ENTROPY * probs * (logs - (probs * logs).sum(axis=1, keepdims=True))
    slopes = np.column_stack([slope, (values - returns) * (1 - values**2)]) / len(boards)
    network.descend(slopes.astype(np.float32), rate)


def choose(positions: list[c4.Position]) -> Array:
    return np.asarray(network(c4.observations(positions, "pgx"))[0].argmax(axis=1))


network = Network(6 * 7 * 2, 256, 128, 7 + 1)
env = c4.VectorEnv(GAMES, opponent=800, layout="pgx", seed=0, autoreset_mode="SameStep")
boards = env.reset()[0]
for number in range(ROUNDS):
    boards, rollout = play(boards)
    for _ in range(EPOCHS):
        for rows in lots.permutation(GAMES * STEPS).reshape(-1, BATCH):
            seen, actions, chances, advantages, returns = (column[rows] for column in rollout)
            learn(seen, actions, chances, advantages, returns, RATE * (1 - number / ROUNDS))
    if number % 20 == 0:
        print(f"{(number + 1) * GAMES * STEPS:9,} steps: mean return {rollout[-1].mean():+.2f}")

data = c4.dataset(1000)
probs, values = network(data.observations("pgx"))
print(c4.Exam(data).grade(probs=probs, values=values))
print("Rating:", c4.rate(lambda position: choose([position])[0]))
print(c4.exploit(choose, side=1, batched=True))

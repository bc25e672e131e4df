"""The inner loop of gradient descent on the log-loss."""

from algorithms.arrays import Floats
from algorithms.compiled import jit
from algorithms.linear.log_loss import miss_probability

_miss_probability = jit()(miss_probability)


@jit()
def descend(
    signed: Floats, shares: Floats, decay: float, rate: float, rows: Floats, gauge: Floats, flat: float, huge: float
) -> tuple[int, bool]:
    """From the θ in rows[0], log (w₁, w₂, b, rate) after each step θ ← θ − rate·∇J; `decay` is λ/m.

    Stops when `rows` is full, ‖∇J·gauge‖ ≤ `flat` or w has passed `huge`. Gives the steps made and whether J is flat.
    """
    w1, w2, b = rows[0, 0], rows[0, 1], rows[0, 2]
    made = 0
    while True:
        g1, g2, g3 = decay * w1, decay * w2, 0.0
        for i in range(len(shares)):
            pull = shares[i] * _miss_probability(w1 * signed[0, i] + w2 * signed[1, i] + b * signed[2, i])
            g1, g2, g3 = g1 - pull * signed[0, i], g2 - pull * signed[1, i], g3 - pull * signed[2, i]
        slope = 0.0
        for k in range(3):
            slope += (g1 * gauge[0, k] + g2 * gauge[1, k] + g3 * gauge[2, k]) ** 2
        if slope <= flat * flat or made == len(rows) - 1 or abs(w1) + abs(w2) > huge:
            return made, slope <= flat * flat
        w1, w2, b = w1 - rate * g1, w2 - rate * g2, b - rate * g3
        made += 1
        rows[made, 0], rows[made, 1], rows[made, 2], rows[made, 3] = w1, w2, b, rate

"""Print SciPy's answers for metric_test.go: python reference.py > reference.json"""

import json

import numpy as np
from scipy.spatial import distance

DISTANCES = {
    "cosine": distance.cosine,
    "euclidean": distance.euclidean,
    "manhattan": distance.cityblock,
    "canberra": distance.canberra,
    "braycurtis": distance.braycurtis,
    "correlation": distance.correlation,
}


def main() -> None:
    rng = np.random.default_rng(1)
    pairs = [rng.normal(size=(2, n)).round(3) for n in (2, 3, 7, 16, 33, 100)]
    pairs += [pairs[2] * scale for scale in (1e-30, 1e30)]
    pairs.append(pairs[2] + 1e4)
    pairs.append(np.array([[0, 1, 0, -2], [0, 0, 3, 2]]))
    cases = []
    for pair in pairs:
        a, b = pair.astype(np.float32)
        answers = {name: float(f(a.astype(np.float64), b.astype(np.float64))) for name, f in DISTANCES.items()}
        cases.append(json.dumps({"a": [float(str(x)) for x in a], "b": [float(str(x)) for x in b], "want": answers}))
    print("[\n" + ",\n".join(cases) + "\n]")


if __name__ == "__main__":
    main()

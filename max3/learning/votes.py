"""Things that share facts vote for each other's answers: a sum of paths through hubs, too many to list."""

import numpy as np
from scipy import sparse

from max3.learning.links import Links, spans

VOTERS = 256
COMMONEST = 5000  # a fact that more things share says too little for what it costs


class Votes:
    def __init__(self, links: Links) -> None:
        self._links, used = links, links.back_fans <= COMMONEST
        traits = links.find(links.tails, links.relations ^ 1)[0][used]  # one number for each relation and answer
        heads, rarity = links.heads[used], np.log1p(np.count_nonzero(links.degrees) / links.back_fans[used])
        weights = rarity / np.sqrt(np.bincount(heads, rarity**2))[heads]
        shape = links.nodes, len(links.heads)
        self._traits = sparse.csr_array((weights.astype(np.float32), (heads, traits)), shape=shape)
        self._holders = self._traits.T.tocsr()

    def _held(self, table: sparse.csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        at, owners = spans(table.indptr[rows], table.indptr[rows + 1] - table.indptr[rows])
        return owners, table.indices[at], table.data[at]

    def cast(self, subject: int, relation: int, chosen: np.ndarray) -> list[np.ndarray]:
        """For each candidate: from those like the subject, and from the subject's answers that are like it."""
        links = self._links
        _, traits, weights = self._held(self._traits, np.array([subject]))
        owners, others, theirs = self._held(self._holders, traits)
        alike = np.bincount(others, weights[owners] * theirs * (others != subject)) ** 2
        voters = np.flatnonzero(alike)
        voters = voters[np.argsort(-alike[voters])[:VOTERS]]
        starts, counts = links.find(voters, relation)
        edges, owners = spans(starts, counts.clip(max=VOTERS))
        forward = np.bincount(links.tails[edges], alike[voters][owners], links.nodes)[chosen]
        known = links.answers(subject, relation)
        known = known[:: 1 + len(known) // VOTERS]
        between = (self._traits[known] @ self._traits[chosen].T).toarray() ** 2 if len(known) else 0 * forward[None]
        shares = forward / (alike[voters].sum() + 1e-6), between.mean(axis=0), between.max(axis=0)
        return [*(3 * np.sqrt(share) for share in shares), np.log1p(3 * forward), np.log1p(3 * between.sum(axis=0))]

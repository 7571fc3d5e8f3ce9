"""Short ways to keep and find a workspace's records."""

NOTES = [
    "Prices are kept as integer cents, since floats caused rounding errors.",
    "To undo a bad release, run helm rollback with the previous revision.",
    "getOrdersByCustomer in src/orders/queries.py made one query for each line item.",
    "The build needs Node v20.11.1, or it fails with ERR_OSSL_EVP_UNSUPPORTED.",
    "Uploaded pictures are stored in an S3 bucket.",
]


def note(house, text, **fields):
    return house.work("add_note", kind="learned", text=text, **fields)["id"]


def recalled(house, query, **fields):
    return [hit["id"] for hit in house.work("recall", query=query, **fields)["hits"]]


def traced(house, id, **fields):
    return house.work("history", id=id, **fields)["records"][0]

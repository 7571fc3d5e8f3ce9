"""The scripts that make the weights which ship with MAX, and the data that we wrote for them."""

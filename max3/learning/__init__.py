"""Forward-Forward learning. `net.VectorAgentNet` trains with JAX; `predictor.Predictor` answers with numpy alone."""

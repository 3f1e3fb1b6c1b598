"""Training the adapters in data/adapters, from the model-written subjects in data/training."""

"""The parts of the bundled models that are learnt by gradient descent. They need PyTorch."""

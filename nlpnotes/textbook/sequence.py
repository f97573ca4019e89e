"""Hidden Markov models: estimation, Viterbi, forward-backward and Baum–Welch."""

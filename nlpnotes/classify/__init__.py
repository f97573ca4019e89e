"""Text classification: features, seven classifiers behind one interface, and their evaluation."""

from nlpnotes.classify.classifier import Classifier, Cost
from nlpnotes.classify.dataset import Dataset
from nlpnotes.classify.experiments import (
    CrossValidation,
    Tuning,
    calibration_curve,
    cross_validate,
    learning_curve,
    tune,
)
from nlpnotes.classify.features import Features
from nlpnotes.classify.linear import LinearSVM, LogisticRegression
from nlpnotes.classify.metrics import ConfusionMatrix, Difference, bootstrap
from nlpnotes.classify.naive_bayes import NaiveBayes
from nlpnotes.classify.neighbours import KNearest
from nlpnotes.classify.network import NeuralNetwork
from nlpnotes.classify.tree import DecisionTree, RandomForest
from nlpnotes.classify.views import Evidence

__all__ = [
    "Classifier",
    "ConfusionMatrix",
    "Cost",
    "CrossValidation",
    "Dataset",
    "DecisionTree",
    "Difference",
    "Evidence",
    "Features",
    "KNearest",
    "LinearSVM",
    "LogisticRegression",
    "NaiveBayes",
    "NeuralNetwork",
    "RandomForest",
    "Tuning",
    "bootstrap",
    "calibration_curve",
    "cross_validate",
    "learning_curve",
    "tune",
]

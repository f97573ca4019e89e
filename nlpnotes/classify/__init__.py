"""Text classification: features, seven classifiers behind one interface, and their evaluation."""

from nlpnotes.classify.classifier import Classifier
from nlpnotes.classify.evidence import Evidence
from nlpnotes.classify.features import Features
from nlpnotes.classify.logistic import LogisticRegression
from nlpnotes.classify.metrics import ConfusionMatrix
from nlpnotes.classify.naive_bayes import NaiveBayes

__all__ = [
    "Classifier",
    "ConfusionMatrix",
    "Evidence",
    "Features",
    "LogisticRegression",
    "NaiveBayes",
]

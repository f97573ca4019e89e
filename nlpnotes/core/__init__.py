"""What two or more subjects share. The names that nearly every module needs are gathered here."""

# ruff: noqa: F401
from nlpnotes.core.bars import progress
from nlpnotes.core.errors import InputError, within
from nlpnotes.core.messages import join, say
from nlpnotes.core.numbers import Number, as_number, exact, from_log, natural_log, product
from nlpnotes.core.symbols import END, START, role

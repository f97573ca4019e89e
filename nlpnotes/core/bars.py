"""A progress bar for long training. TQDM_DISABLE=1 turns it off."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Iterate over `items`, with a bar on standard error once two seconds have passed."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its watching thread cannot start in the browser
    return tqdm(items, desc=str(label), total=total, delay=2, leave=False, mininterval=0.5)

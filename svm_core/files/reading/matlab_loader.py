"""A script that loads the named variables of the MATLAB file on its input, and pickles them.

On some damaged files scipy's reader crashes its process. That must not be the one that serves a
whole class.
"""

import io
import pickle
import sys

from scipy.io import loadmat
from scipy.sparse import issparse

if __name__ == "__main__":
    found = loadmat(io.BytesIO(sys.stdin.buffer.read()), variable_names=sys.argv[1:])
    values = {name: each.toarray() if issparse(each) else each for name, each in found.items()}
    pickle.dump(values, sys.stdout.buffer)

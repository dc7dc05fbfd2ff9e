# Binder reads this folder instead of the top level. Its base image has Jupyter already,
# and pip adds the rest from pyproject.toml.
channels:
  - conda-forge
dependencies:
  - python=3.14  # the latest that repo2docker builds
  - pip
  - pip:
      - ..

# The course in a conda environment. A test keeps this list in step with pyproject.toml.
name: qcog-widgets
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14  # until conda-forge has pandas for 3.15
  - anywidget>=0.9.21
  - ipykernel>=6.17.1
  - ipywidgets>=7.7.1
  - joblib>=1.6
  - jupyterlab>=4.4.9
  - matplotlib-base>=3.10
  - numpy>=2.1.3
  - pandas>=2.2.3
  - pooch>=1.9
  - psutil>=5.9.5
  - scipy>=1.16.3
  - segno>=1.6.6
  - tqdm>=4.67.3
  - pip
  - pip:
      # The course itself, and with it Voila and the few small libraries that are not listed above.
      - .

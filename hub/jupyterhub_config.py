"""The course on JupyterHub. Signing in, and keeping users apart, are left as the hub has them.

On The Littlest JupyterHub, copy this file into /opt/tljh/config/jupyterhub_config.d/.
"""

c = get_config()  # noqa: F821

c.Spawner.default_url = "/voila/render/notebooks/index.ipynb"
c.Spawner.args = [
    "--ServerApp.jpserver_extensions=qcog_widgets.app.extension=True",
    # Users share a machine, and could otherwise listen to one another's kernels.
    "--ServerApp.kernel_manager_class=qcog_widgets.app.kernels.EncryptedKernelManager",
    "--FileContentsManager.pre_save_hook=qcog_widgets.app.lab.drop_widget_views",
    # A page stops its kernel on leaving; this clears up after one that could not.
    "--MappingKernelManager.cull_idle_timeout=600",
]

# Room for a server and six open lessons. The systemd, Docker and Kubernetes spawners enforce these.
c.Spawner.mem_limit = "1G"
c.Spawner.cpu_limit = 1

# A class signs in within one minute: start a few servers at a time, and be patient with them.
c.JupyterHub.concurrent_spawn_limit = 16
c.Spawner.start_timeout = 180
c.Spawner.http_timeout = 120

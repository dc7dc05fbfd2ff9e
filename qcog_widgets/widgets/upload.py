"""The page on which a researcher uploads a survey export, confirms its mapping and reads results.

The browser keeps the file and sends it again with each request. Python holds it in memory for
that one request, and keeps only the counts. No trait carries it, so a saved notebook cannot.
"""

import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import anywidget
import numpy as np
import traitlets

from qcog_widgets import survey
from qcog_widgets.survey import Analysis, Plan, SurveyError, downloads, report
from qcog_widgets.widgets import frontend

MAX_UPLOAD_MB = 50
Reply = tuple[dict[str, Any], list[bytes]]


class Upload(anywidget.AnyWidget):
    """`analysis` is the latest result, for use in later cells."""

    _esm = frontend.script("upload.js")
    _css = frontend.style() + (frontend.STATIC / "upload.css").read_text(encoding="utf-8")
    _spec = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        self.analysis: Analysis | None = None
        self._parts: list[bytearray] = []
        self._transfer: object = None
        hosted = any(name.startswith(("JUPYTERHUB_", "BINDER_")) for name in os.environ)
        super().__init__(_spec={"limit": MAX_UPLOAD_MB, "hosted": hosted})
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return "Analyse a survey export (run the notebook to upload a file)"

    def _receive(self, _widget: Any, request: Any, buffers: Sequence[bytes]) -> None:
        if not isinstance(request, dict):
            return
        if request.get("kind") == "chunk":
            self.send({"id": request.get("id"), **self._store(request, buffers)})
            return
        files = list(map(bytes, self._parts)) if request.get("transfer") == self._transfer else []
        self._parts, self._transfer = [], None
        try:
            reply, sent = self._answer(request, files)
        except survey.CutNeeded as error:
            cuts = asdict(report.cuts_section(error.cuts))
            reply, sent = {"error": error.reason, "sections": [cuts]}, []
        except SurveyError as error:
            reply, sent = {"error": str(error)}, []
        except Exception as error:
            # Its text or traceback could quote the file, so neither is shown or logged.
            reply, sent = {"error": f"The request failed ({type(error).__name__})."}, []
        self.send({"id": request.get("id"), **reply}, sent)

    def _store(self, request: dict[str, Any], buffers: Sequence[bytes]) -> dict[str, str]:
        if request.get("transfer") != self._transfer or not self._parts:
            self._parts, self._transfer = [bytearray(), bytearray()], request.get("transfer")
        part = self._parts[request.get("file") == 1]
        if request.get("offset") != len(part):
            self._parts = []
            return {"error": "Part of the file was lost on the way. Try again."}
        if len(part) + sum(map(len, buffers)) > MAX_UPLOAD_MB * 10**6:
            self._parts = []
            return {"error": f"The file is over the limit of {MAX_UPLOAD_MB} MB."}
        for buffer in buffers:
            part += buffer
        return {}

    def _answer(self, request: dict[str, Any], files: list[bytes]) -> Reply:
        kind, options = request["kind"], Plan(**request.get("options", {})).given()
        if kind == "example":
            return {}, [survey.example_export()]
        if kind == "download":
            if self.analysis is None:
                raise SurveyError("The results are gone. Run the analysis again.")
            return {}, [downloads.offered(self.analysis)[request["name"]]()]
        file, second = files or (b"", b"")
        if kind == "look":
            return asdict(survey.look_at(file, rare=request.get("rare") is True, **options)), []
        self.analysis = None
        if kind == "counts":
            analysis = survey.analyse_counts(*np.reshape(request["counts"], (2, 2, 2)))
        else:
            analysis = survey.analyse(file, second or None, **options)
        scene = analysis.scene()
        reply = {
            "sections": [asdict(section) for section in report.sections(analysis)],
            "pictures": {layout: scene.svg(layout) for layout in ("wide", "narrow")},
            "methods": analysis.methods(),
            "downloads": list(downloads.offered(analysis)),
        }
        self.analysis = analysis
        return reply, []

"""The Kubernetes manifests, as Python values."""

import yaml

from support import ROOT

FOLDER = ROOT / "docker" / "kubernetes"
# By kind, with "relay " before those of relay.yaml.
DOCUMENTS = {"relay " * (file.stem == "relay") + document["kind"]: document
             for file in sorted(FOLDER.iterdir())
             for document in yaml.safe_load_all(file.read_text())}


def pod_of(kind):
    spec = DOCUMENTS[kind]["spec"]["template"]["spec"]
    return spec["template"]["spec"] if kind == "Fleet" else spec


def environment_of(kind):
    variables = pod_of(kind)["containers"][0].get("env", [])
    return {variable["name"]: variable["value"] for variable in variables if "value" in variable}

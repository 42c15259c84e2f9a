import psutil

from foreword.large_model import store


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def large_model_workers():
    """The processes that have the model's files open."""
    found = []
    for process in psutil.Process().children(recursive=True):
        try:
            if any(file.path.endswith(store.EMBEDDINGS) for file in process.open_files()):
                found.append(process)
        except psutil.Error:
            continue  # it has just ended
    return found

import pytest

from editors.helix import Helix
from editors.promises import EveryEditor


class TestHelix(EveryEditor):
    @pytest.fixture
    def editor(self, launch):
        return launch(Helix)

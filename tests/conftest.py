import pytest
from hypothesis import settings

from treadlight.api import BACKENDS

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(params=BACKENDS)
def backend(request):
    return request.param

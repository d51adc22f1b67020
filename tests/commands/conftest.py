import pytest


@pytest.fixture
def services(in_memory):
    return in_memory

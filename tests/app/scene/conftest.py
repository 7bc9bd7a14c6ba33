import pytest

from crokinole.app.scene import Table, offscreen
from crokinole.errors import CrokinoleError


@pytest.fixture(scope="module")
def output():
    try:
        with offscreen((640, 360)) as buffer:
            yield buffer
    except CrokinoleError as error:
        pytest.skip(str(error))


@pytest.fixture
def table(output):
    made = Table(output, "low")
    yield made
    made.close()

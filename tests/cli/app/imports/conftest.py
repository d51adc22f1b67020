import pytest
from openpyxl import Workbook


@pytest.fixture
def services(in_memory):
    return in_memory


@pytest.fixture
def save(tmp_path):
    """Write text, bytes, or a workbook's sheets by title, and give the file's path."""

    def write(content, name="sheet.csv"):
        file = tmp_path / name
        if isinstance(content, dict):
            book = Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(file)
        else:
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return write

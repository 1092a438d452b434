import io

import pytest

from tracker import Refusal


class Importer:
    """Imports text or bytes into a new campaign."""

    def __init__(self, campaign):
        self.campaign = campaign

    def __call__(self, content, **options):
        data = content.encode() if isinstance(content, str) else content
        return self.campaign.import_file(io.BytesIO(data), **options)

    def read(self, content, **options):
        return self(content, dry_run=True, **options).read

    def plan(self, content, **options):
        return self.campaign.plan_import(io.BytesIO(content.encode()), **options)

    def asked(self, content, **options):
        """The options that the open questions ask for."""
        return [q.option for q in self.plan(content, **options).questions if q.answer is None]

    def unread(self, content, **options):
        """Why each unread cell is so."""
        return " ".join(each.why for each in self(content, dry_run=True, **options).unread)

    def purses(self):
        return {each.who: each.purse for each in self.campaign.view().ledger().balances}

    def values(self, content, *names, **options):
        """Some options of each row that is read."""
        rows = self.read(content, **options)
        return [tuple(row.get(name) for name in names) for row in rows]

    def objects(self):
        return self.campaign.view().objects()

    def refused(self, content, **options):
        """The error, once it is clear that nothing was written."""
        before = self.campaign.view().overview()
        with pytest.raises(Refusal) as raised:
            self(content, **options)
        assert self.campaign.view().overview() == before
        assert raised.value.hint
        return raised.value.error


@pytest.fixture
def importer_for(start):
    return lambda game: Importer(start(game))


@pytest.fixture
def importer(importer_for):
    return importer_for("lur-asko")

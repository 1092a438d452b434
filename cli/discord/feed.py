"""Keeps the channel's posts the same as the players' log, whichever front end writes to it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

import discord
from attrs import evolve
from discord.ext import tasks

from cli.discord import messages
from cli.discord.buttons import view_of
from cli.discord.messages import Message
from cli.discord.table import Post, Sending, TableFile
from cli.output.answers import reply_to
from tracker import Batch, Campaign, Refusal, Request

POLL_SECONDS, RETRY_SECONDS = 0.5, 10

_log = logging.getLogger(__name__)


class Feed:
    """It has only a players' handle. Each step is saved as it is done, so any can be the last."""

    def __init__(self, client: discord.Client, players: Campaign, file: TableFile) -> None:
        self._client, self._players, self._file, self._table = client, players, file, file.table
        self._watcher = players.watch()
        self._is_behind = True
        self._previews: dict[int, str] = {}

    @tasks.loop(seconds=POLL_SECONDS)
    async def poll(self, on_change: Callable[[], Awaitable[None]]) -> None:
        """After a start or a failure, every post is compared with the log."""
        try:
            if await asyncio.to_thread(self._watcher.changed) or self._is_behind:
                await on_change()
                since = await asyncio.to_thread(lambda: self._watcher.since)
                await self._update(1 if self._is_behind else since)
                self._is_behind = False
        except Exception as error:  # noqa: BLE001 - it is logged, and the feed must go on
            is_bug = not isinstance(error, Refusal | discord.HTTPException | OSError)
            _log.warning("The feed is held up, and will try again: %r", error, exc_info=is_bug)
            self._is_behind = True
        self.poll.change_interval(seconds=RETRY_SECONDS if self._is_behind else POLL_SECONDS)

    def close(self) -> None:
        self.poll.cancel()
        self._players.close()

    async def _update(self, since: int) -> None:
        table = self._table
        await self._remove_unconfirmed()
        is_on = bool(table.channel and table.has_feed and table.skipped)  # not at the first look
        since = min([since, *self._previews])  # any change may be one to a proposal's preview
        seen, wanted = await asyncio.to_thread(self._read, since, is_on=is_on)
        skipped = {entry for entry in table.skipped if entry < since} | (
            seen.keys() - wanted.keys()
        )
        if skipped != table.skipped:
            table.skipped = skipped
            self._file.save()
        for entry in [entry for entry in table.posts if entry >= since]:
            await self._revise(entry, wanted.pop(entry, None))
        for entry, message in wanted.items():
            await self._send(entry, message)
        if seen and not self._is_old(last := seen[max(seen)]):
            table.newest = last.entry, last.told[0].time
            self._file.save()

    def _read(self, since: int, *, is_on: bool) -> tuple[dict[int, Batch], dict[int, Message]]:
        """The commands that players see, and the messages for those that are to have one.

        An approval has none of its own, even if what it approved is gone.
        """
        table = self._table
        with self._players.snapshot():
            batches = self._players.view().batches(since)
            self._previews = {each.entry: each.preview for each in self._players.proposals()}
            revealed = {e.object: e.entry for b in batches for e in b.told if e.type == "reveal"}
            return {each.entry: each for each in batches}, {
                each.entry: messages.post(
                    each,
                    recap=self._recap_before(each),
                    preview=self._previews.get(each.entry),
                    is_earlier=self._is_earlier(each, revealed),
                )
                for each in batches
                if each.entry in table.posts or (is_on and each.entry not in table.skipped)
                if each.told[0].type != "approve"
            }

    def _is_earlier(self, batch: Batch, revealed: Mapping[int | None, int]) -> bool:
        """Whether a command is posted out of turn: it has come back, or its object was hidden."""
        if post := self._table.posts.get(batch.entry):
            return post.is_earlier
        return self._is_old(batch) or any(e.entry < revealed.get(e.object, 0) for e in batch.told)

    def _is_old(self, batch: Batch) -> bool:
        """The time counts too, since numbers are used again after a `restore`."""
        entry, time = self._table.newest
        return batch.entry <= entry and batch.told[0].time <= time

    def _recap_before(self, batch: Batch) -> str | None:
        """For the start of a session, the recap of the last, unless this is the first."""
        if batch.told[0].type != "session" or batch.told[0].session <= 1:
            return None
        request = Request("recap", {"at": batch.entry - 1, "corrected": True})
        return reply_to(self._players, request).text

    async def _revise(self, entry: int, message: Message | None) -> None:
        """Rewrite a post, or remove it. One that a moderator has removed stays away."""
        table, post = self._table, self._table.posts[entry]
        if message and message.digest == post.digest:
            return
        sent = self._client.get_partial_messageable(post.channel).get_partial_message(post.message)
        has_moved = post.channel != table.channel  # the bot may since have been shut out of it
        with suppress(discord.NotFound, *[discord.Forbidden] * has_moved):
            if message:
                files, view = message.files(), view_of(message)
                await sent.edit(content=message.content, attachments=files, view=view)
            else:
                await sent.delete()
        if message:
            table.posts[entry] = evolve(post, digest=message.digest)
        else:
            del table.posts[entry]
        self._file.save()

    async def _send(self, entry: int, message: Message) -> None:
        table = self._table
        if table.channel and table.has_feed:
            channel = self._client.get_partial_messageable(table.channel)
            table.sending = Sending(channel.id, message.content.partition(" ")[0])
            self._file.save()
            sent = await channel.send(message.content, files=message.files(), view=view_of(message))
            table.posts[entry] = Post(channel.id, sent.id, message.digest, message.is_earlier)
            table.sending, table.last_sent = None, sent.id
        else:
            table.skipped.add(entry)
        self._file.save()

    async def _remove_unconfirmed(self) -> None:
        """Remove the post that was being sent when the bot stopped or lost its connection."""
        table = self._table
        if (sending := table.sending) is None:
            return
        channel = self._client.get_partial_messageable(sending.channel)
        with suppress(discord.NotFound, discord.Forbidden):
            async for each in channel.history(limit=None, after=discord.Object(table.last_sent)):
                if each.author == self._client.user and each.content.startswith(sending.start):
                    await each.delete()
        table.sending = None
        self._file.save()

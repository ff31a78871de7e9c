"""An IMAP server on loopback that misbehaves to order, as real ones are reported to."""

import re
import socketserver
import threading
import time
from contextlib import contextmanager, suppress

from tests import servers

DROP, OMIT, NIL, CHATTER, DRIP = "drop", "omit", "nil", "chatter", "drip"


class Fickle(socketserver.ThreadingTCPServer):
    """A fault is one of the five above, or the words of a refusal."""

    daemon_threads = True

    def __init__(self):
        super().__init__((servers.HOST, 0), _Talk)
        self.letters, self.next_uid, self.heard = {}, 1, []
        self.steps = {}  # Faults by command, or "GREETING".
        self.bodies, self.listings = {}, {}  # Faults by UID.
        self.unsearchable, self.uncounted = set(), set()
        self.sizes = self.uidnext = True
        self.validity = 7
        self.offers = ""  # Further capabilities.

    def append(self, raw, arrived):
        self.letters[self.next_uid] = raw, arrived
        self.next_uid += 1

    @property
    def server(self):
        return servers._server(self.server_address[1], "none", None)

    def toml(self):
        return servers._toml("imap", self.server, servers._KEYS)


class _Talk(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            self.act(self.server.steps.get("GREETING"))
            self.say("* OK ready")
            for line in self.rfile:
                tag, verb, *words = line.decode().replace("UID ", "", 1).split()
                self.server.heard.append(" ".join([verb, *words]))
                refusal = self.act(self.server.steps.get(verb)) or self.answer(verb, words)
                self.say(f"{tag} {refusal or 'OK done'}")

    def say(self, line):
        self.wfile.write(line.encode() + b"\r\n")

    def act(self, fault):
        if fault == DROP:
            raise ConnectionAbortedError
        while fault in (CHATTER, DRIP):
            self.wfile.write(b"* OK still here\r\n" if fault == CHATTER else b"*")
            time.sleep(0.005)
        return fault

    def answer(self, verb, words):
        box = self.server
        there = sorted(box.letters.keys() - box.uncounted)
        if verb == "CAPABILITY":
            self.say(f"* CAPABILITY IMAP4rev1 ID {box.offers}".strip())
        elif verb == "ID":
            self.say("* ID NIL")
        elif verb == "EXAMINE":
            self.say(f"* {len(there)} EXISTS\r\n* OK [UIDVALIDITY {box.validity}] so")
            if box.uidnext:
                self.say(f"* OK [UIDNEXT {box.next_uid}] so")
        elif verb == "SEARCH":
            first = int(words[1].strip('"').partition(":")[0].replace("*", "0") or 0)
            found = [uid for uid in there if uid >= first] or there[-1:]
            self.say(" ".join(["* SEARCH", *(str(n) for n in found if n not in box.unsearchable)]))
        elif verb == "FETCH":
            for uid in map(int, words[0].split(",")):
                if uid in there and (refusal := self.fetch(uid, " ".join(words[1:]))):
                    return refusal
        elif verb == "LOGOUT":
            self.say("* BYE")
        return None

    def fetch(self, uid, items):
        box, (raw, arrived) = self.server, self.server.letters[uid]
        part = re.search(r"PEEK\[(\w*)]<0\.(\d+)>", items)
        faults = box.listings if not part else {} if part[1] else box.bodies
        fault = self.act(faults.get(uid))
        if fault not in (None, NIL):
            return None if fault == OMIT else fault
        if not part:
            date = "NIL" if fault else f'"{arrived:%d-%b-%Y %H:%M:%S %z}"'
            said = f"INTERNALDATE {date} RFC822.SIZE {len(raw) if box.sizes else 'NIL'}".encode()
        else:
            data = (raw.partition(b"\n\n")[0] + b"\n\n" if part[1] else raw)[: int(part[2])]
            said = f"BODY[{part[1]}]<0> ".encode()
            said += b"NIL" if fault else b"{%d}\r\n%s" % (len(data), data)
        self.wfile.write(b"* %d FETCH (UID %d %s)\r\n" % (uid, uid, said))
        return None


@contextmanager
def fickle():
    with Fickle() as box:
        threading.Thread(target=box.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield box
        finally:
            box.shutdown()

"""What Foreword adds to LSP. docs/protocol.md describes each."""

FORGET = "foreword.forget"
ALLOW = "foreword.allow"
PAUSE = "foreword.pause"
RESUME = "foreword.resume"
LEARN_FILE = "foreword.learnFile"
STATUS = "foreword.status"
EXPLAIN = "foreword.explain"
ACCEPTED = "foreword.accepted"
COMMANDS = (FORGET, ALLOW, PAUSE, RESUME, LEARN_FILE, STATUS, EXPLAIN, ACCEPTED)

STATUS_CAPABILITY = "forewordStatus"
STATUS_CHANGED = "foreword/status"
COMPOSING = "foreword/composing"

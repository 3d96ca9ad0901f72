components:
  schemas:
    Activity:
      description: |-
        What a running turn is doing. More values may be added.

        - `none`: no turn is running
        - `working`: thinking, replying or using a tool
        - `compacting`: summarizing the conversation
        - `retrying`: waiting to repeat a failed request
      examples:
        - none
      type: string
      x-extensible-enum:
        - none
        - working
        - compacting
        - retrying
    Agent:
      description: |-
        The program that a pane shows. More values may be added.

        - `claude`: a live Claude Code
        - `codex`: a live Codex CLI
        - `opencode`: a live OpenCode
        - `pi`: a live pi
        - `unknown`: a shell, another program, or what a dead agent left on screen
      examples:
        - claude
      type: string
      x-extensible-enum:
        - claude
        - codex
        - opencode
        - pi
        - unknown
    Answer:
      description: |-
        An answer that the screen may not settle.

        - `yes`: it holds
        - `no`: it does not
        - `unknown`: the screen does not say
      enum:
        - "yes"
        - "no"
        - unknown
      examples:
        - "yes"
      type: string
    AnswerJSON:
      properties:
        dialog_id:
          description: The session's dialog_id, from when you judged the dialog.
          examples:
            - k3xq7rmw2b5ndy4h-d1
          type: string
        options:
          description: "Chooses by number, from 1. A multi-select takes several: just those are ticked, and then it is submitted."
          items:
            format: int64
            type: integer
          type: array
        role:
          $ref: "#/components/schemas/OptionRole"
          description: Chooses the one option that has this role. Give either this or options.
        text:
          description: What to write, if a chosen option's role is free_text.
          type: string
      required:
        - dialog_id
      type: object
    ArmRequest:
      additionalProperties: false
      properties:
        prompt:
          description: Only this prompt claims the turn. White space is ignored, and so are the marks that rendered Markdown loses.
          examples:
            - run the tests
          type: string
      type: object
    AskJSON:
      properties:
        command:
          description: Allows a prompt that the agent would run itself, such as /compact or !make.
          type: boolean
        prompt:
          description: The text to submit. CRLF, CR and form feed become line ends, and colour codes are dropped. Any other control character but tab is refused.
          examples:
            - run the tests
          type: string
      required:
        - prompt
      type: object
    Attention:
      properties:
        reason:
          $ref: "#/components/schemas/AttentionReason"
          description: What is needed.
        since:
          description: When this need was first seen.
          format: date-time
          type: string
      required:
        - reason
        - since
      type: object
    AttentionReason:
      description: |-
        Why a pane needs a person. More values may be added.

        - `dialog`: a dialog waits for an answer
        - `question`: the agent has asked something, and goes on working
        - `failure`: the last turn ended in an error or a limit
        - `lost`: the agent or its screen went away in the middle of a turn
        - `draft`: text stands in the box, and keeps prompts out
        - `interrupted`: the last turn was stopped
      examples:
        - dialog
      type: string
      x-extensible-enum:
        - dialog
        - question
        - failure
        - lost
        - draft
        - interrupted
    Background:
      properties:
        agents:
          description: How many agents.
          format: int64
          type: integer
        running:
          description: "Some is running: a shell, an agent, a monitor or a workflow."
          type: boolean
        shells:
          description: How many shells.
          format: int64
          type: integer
      required:
        - running
        - shells
        - agents
      type: object
    CannotSendReason:
      description: |-
        Why a prompt cannot be sent now. More values may be added.

        - `none`: it can
        - `no_agent`: the pane shows no live agent of those that are enabled
        - `not_listening`: the screen shows an agent, but none is seen to be reading the keys
        - `dialog`: a dialog is open
        - `active`: a turn is running
        - `overlay`: something else would take the keys
        - `shell_mode`: the text would run as a shell command
        - `draft`: the box holds a draft
        - `uncertain`: the screen does not settle it
        - `settling`: in a session, the last turn has not settled
        - `stale`: in a session, the last frame is too old
        - `armed`: in a session, another turn is armed
        - `dialog_changed`: only from answer: that dialog is no longer open
        - `not_running`: only from interrupt: no turn is running
        - `keys_unknown`: only from input: it is not sure which keys do this
        - `not_seen`: only from input: the pane did not show what a key should have done
        - `mixed_prompt`: only from ask: the turn that started has someone else's text
        - `pane_changed`: only from input: someone else used the pane during a step
        - `agent_changed`: only from input: another agent has taken the pane since the call began
      examples:
        - none
      type: string
      x-extensible-enum:
        - none
        - no_agent
        - not_listening
        - dialog
        - active
        - overlay
        - shell_mode
        - draft
        - uncertain
        - settling
        - stale
        - armed
        - dialog_changed
        - not_running
        - keys_unknown
        - not_seen
        - mixed_prompt
        - pane_changed
        - agent_changed
    Capture:
      properties:
        text:
          description: The capture.
          examples:
            - |
              ❯ fix the sign

              ● It is fixed.

              ✻ Crunched for 2s

              ────────────────────────
              ❯ 
              ────────────────────────
                ? for shortcuts
          type: string
      required:
        - text
      type: object
    ClosedEvent:
      properties:
        session:
          description: The session's id.
          examples:
            - tmux:3
          type: string
      required:
        - session
      type: object
    Dialog:
      properties:
        detail:
          description: "The rest of what a person would judge by, as drawn: the diff, the file's body, the plan or a warning."
          type: string
        detail_truncated:
          description: Some of the detail is hidden.
          type: boolean
        directory:
          description: Where that call would run, if the agent's record or report says. Only with input.
          examples:
            - /srv/shop
          type: string
        fingerprint:
          description: The same for the same question, tool, subject, detail and options, wherever the pointer is.
          examples:
            - 5d1c0a7e9b3f4a62c8e07b15d94f3a20
          type: string
        input:
          description: The tool's exact arguments, from the agent's own record or report. Only in a session.
        kind:
          $ref: "#/components/schemas/DialogKind"
          description: What it asks for.
        options:
          description: The options on screen.
          items:
            $ref: "#/components/schemas/DialogOption"
          type: array
        question:
          description: Its question, as shown; empty if it has none.
          examples:
            - Do you want to proceed?
          type: string
        selected:
          description: Which option has the pointer, from 1; 0 if none.
          examples:
            - 1
          format: int64
          type: integer
        subject:
          description: The command, file or URL to approve, without its description. Rows are kept as shown.
          examples:
            - touch out.txt
          type: string
        subject_truncated:
          description: Some or all of the subject is hidden.
          type: boolean
        title:
          description: Its heading, as shown; empty if it has scrolled off.
          examples:
            - Bash command
          type: string
        tool:
          description: The tool that asks, as shown. The arguments of an MCP call mean nothing without it.
          examples:
            - Bash
          type: string
      required:
        - kind
        - title
        - question
        - subject
        - subject_truncated
        - detail_truncated
        - selected
        - options
        - fingerprint
      type: object
    DialogKind:
      description: |-
        What a dialog asks for. More values may be added.

        - `permission`: leave to use a tool
        - `question`: an answer to the agent's question
        - `plan_approval`: leave to carry out a plan
        - `usage_limit`: what to do about a limit
        - `setup`: trust, login, theme or key
        - `menu`: a picker that the user opened
        - `other`: something unfamiliar
        - `form`: input for an MCP server
      examples:
        - permission
      type: string
      x-extensible-enum:
        - permission
        - question
        - plan_approval
        - usage_limit
        - setup
        - menu
        - other
        - form
    DialogOption:
      properties:
        checked:
          description: Whether it is ticked. Only in a multi-select.
          type: boolean
        description:
          description: The words under or beside it.
          type: string
        keys:
          description: Key names for tmux send-keys that choose it from here, to send one at a time. Empty if not sure.
          examples:
            - - "1"
          items:
            type: string
          type: array
        label:
          description: Its words, without number or checkbox.
          examples:
            - "Yes"
          type: string
        role:
          $ref: "#/components/schemas/OptionRole"
          description: What choosing it does.
      required:
        - label
        - role
        - keys
      type: object
    DismissRequest:
      properties:
        draft:
          description: Also clears the box, if this is its text, as the session's verdict gives it.
          examples:
            - fix the si
          type: string
      type: object
    EnvelopeViolation:
      description: |-
        Why a text cannot be a suggestion. More values may be added.

        - `too_many_words`: over 12 words
        - `too_long`: over 100 characters
        - `multiple_sentences`: more than one sentence
        - `question`: it is a question
        - `formatting`: it has a newline or an asterisk
        - `assistant_voice`: it opens in Claude's voice
        - `evaluative`: it is praise or thanks
        - `bare_done`: it is the one word done
      examples:
        - too_many_words
      type: string
      x-extensible-enum:
        - too_many_words
        - too_long
        - multiple_sentences
        - question
        - formatting
        - assistant_voice
        - evaluative
        - bare_done
    Evidence:
      properties:
        role:
          $ref: "#/components/schemas/EvidenceRole"
          description: How much it counted.
        row:
          description: Its row in the capture, from 1.
          examples:
            - 7
          format: int64
          type: integer
        signal:
          $ref: "#/components/schemas/Signal"
          description: What was seen.
        text:
          description: That row's text.
          examples:
            - ✻ Crunched for 9s
          type: string
      required:
        - signal
        - role
        - row
        - text
      type: object
    EvidenceRole:
      description: |-
        How much a piece of evidence counted. More values may be added.

        - `authoritative`: it decided something
        - `supporting`: it is context
        - `stale`: something later has cleared it
      examples:
        - authoritative
      type: string
      x-extensible-enum:
        - authoritative
        - supporting
        - stale
    Failure:
      properties:
        kind:
          $ref: "#/components/schemas/FailureKind"
          description: The cause.
        message:
          description: The message, as shown.
          examples:
            - You've hit your session limit · resets 5am (UTC)
          type: string
        resets:
          description: When the limit lifts, as shown.
          examples:
            - 5am (UTC)
          type: string
        resets_at:
          description: That time, worked out when it was first seen. Only in a session.
          format: date-time
          type: string
      required:
        - kind
        - message
      type: object
    FailureKind:
      description: |-
        The cause of a failed turn. More values may be added.

        - `usage_limit`: a subscription's limit; see resets
        - `rate_limit`: too many requests
        - `overloaded`: the API is overloaded
        - `auth`: a login or a key is needed
        - `billing`: credit has run out
        - `context_full`: the conversation is too long
        - `api_error`: any other error of the model's API
        - `other`: no error of the API: a hook refused the prompt, or a command failed
      examples:
        - usage_limit
      type: string
      x-extensible-enum:
        - usage_limit
        - rate_limit
        - overloaded
        - auth
        - billing
        - context_full
        - api_error
        - other
    Health:
      properties:
        agents:
          description: The agents that it reads, unless a request asks for others.
          items:
            $ref: "#/components/schemas/Agent"
          type: array
        input:
          description: "Whether the server takes ask, answer, interrupt and dismiss: it was started with --allow-input."
          type: boolean
        max_body:
          description: The most bytes in a capture, as --max-body sets it.
          examples:
            - 8388608
          format: int64
          type: integer
        sources:
          description: Each watched source.
          items:
            $ref: "#/components/schemas/SourceStatus"
          type: array
        started_at:
          description: When the server started. After a change, its earlier sessions and dialog ids are gone.
          format: date-time
          type: string
        status:
          $ref: "#/components/schemas/HealthStatus"
          description: Whether every watched source can be read.
        version:
          description: The build's version.
          examples:
            - v1.0.0
          type: string
      required:
        - status
        - version
        - started_at
        - input
        - max_body
        - agents
        - sources
      type: object
    HealthStatus:
      description: |-
        The server's health. More values may be added.

        - `ok`: all is well
        - `degraded`: a watched source cannot be read
      examples:
        - ok
      type: string
      x-extensible-enum:
        - ok
        - degraded
    Input:
      properties:
        basis:
          description: The cues that decided the kind.
          items:
            $ref: "#/components/schemas/InputBasis"
          type: array
        draft:
          description: Text that arrived as input.
          examples:
            - now update the docs
          type: string
        envelope_violations:
          description: Why the text cannot be a suggestion.
          items:
            $ref: "#/components/schemas/EnvelopeViolation"
          type: array
        kind:
          $ref: "#/components/schemas/InputKind"
          description: What the box holds.
        placeholder:
          description: The agent's hint in an empty box.
          examples:
            - Press up to edit queued messages
          type: string
        provenance:
          $ref: "#/components/schemas/Provenance"
          description: Where its text came from.
        queued:
          description: Messages waiting behind the running turn, oldest first.
          items:
            type: string
          type: array
        suggestion:
          description: The agent's guess at the next prompt. Nobody typed it.
          examples:
            - run the tests
          type: string
        truncated:
          description: A session has left out the end of the box's text or of the queue, past 64 KiB.
          type: boolean
        unattributed:
          description: Text whose origin the screen does not settle.
          examples:
            - run the tests
          type: string
      required:
        - kind
        - provenance
        - basis
        - envelope_violations
        - queued
      type: object
    InputBasis:
      description: |-
        A cue that decided the kind of input. More values may be added.

        - `faint`: all of the text is faint
        - `grey`: all of it is grey
        - `other_style`: all of it has some other style
        - `unstyled`: it has no style of its own
        - `cursor`: the cursor is past its start
        - `footer_hint`: the footer shows the hint of an empty box
        - `envelope`: it fits, or breaks, the limits of a suggestion
        - `turn_running`: a running turn shows no suggestion
        - `turn_failed`: nor does a failed one
        - `known_placeholder`: it is a known placeholder
      examples:
        - faint
      type: string
      x-extensible-enum:
        - faint
        - grey
        - other_style
        - unstyled
        - cursor
        - footer_hint
        - envelope
        - turn_running
        - turn_failed
        - known_placeholder
    InputKind:
      description: |-
        What the input box holds.

        - `empty`: nothing
        - `draft`: text that arrived as input
        - `suggestion`: the agent's guess at the next prompt
        - `placeholder`: the agent's hint
        - `unknown`: text whose origin the screen does not settle
        - `absent`: there is no box
      enum:
        - empty
        - draft
        - suggestion
        - placeholder
        - unknown
        - absent
      examples:
        - empty
      type: string
    InputStep:
      description: |-
        The step at which input stopped. More values may be added.

        - `wait`: before any key
        - `probe`: typing one character and erasing it, to see that the agent listens
        - `paste`: putting the prompt in the box
        - `submit`: sending the prompt
        - `choose`: choosing a dialog's option
        - `type`: writing in a dialog's field
        - `confirm`: sending a dialog's answer
        - `interrupt`: stopping the turn
        - `dismiss`: closing what covers the box
        - `clear`: emptying the box
      examples:
        - wait
      type: string
      x-extensible-enum:
        - wait
        - probe
        - paste
        - submit
        - choose
        - type
        - confirm
        - interrupt
        - dismiss
        - clear
    LaggedEvent:
      properties:
        detail:
          description: What happened, and what to do.
          type: string
      required:
        - detail
      type: object
    LastTurn:
      properties:
        failure:
          $ref: "#/components/schemas/Failure"
          description: Only when the result is failure.
        result:
          $ref: "#/components/schemas/LastTurnResult"
          description: The outcome. A draft in the box clears a success.
        source:
          $ref: "#/components/schemas/TurnSource"
          description: How the turn came to be known.
      required:
        - result
        - source
      type: object
    LastTurnResult:
      description: |-
        How the latest turn on screen ended.

        - `none`: it has not, the screen does not say, or a draft has cleared it
        - `success_candidate`: it ends in a reply, which one frame cannot confirm
        - `success`: a session has seen that reply settle
        - `interrupted`: it was stopped, or a dialog was declined
        - `failure`: it ended in an error or a limit
      enum:
        - none
        - success_candidate
        - success
        - interrupted
        - failure
      examples:
        - none
      type: string
    LatestTurn:
      properties:
        activity:
          $ref: "#/components/schemas/Activity"
          description: What a running turn is doing.
        continues:
          description: "The agent will go on by itself: it pursues a goal, or waits for a background agent or workflow, or for a limit to reset."
          type: boolean
        phase:
          $ref: "#/components/schemas/Phase"
          description: Where the turn stands.
        prompt:
          description: The latest submitted prompt, if on screen.
          examples:
            - fix the sign
          type: string
        prompt_truncated:
          description: A session has left out the end of that prompt, past 64 KiB.
          type: boolean
        question:
          description: What the agent has asked a person while it goes on working. Only Codex does so.
          examples:
            - Which database?
          type: string
        response:
          description: The turn's last reply block, unindented, without tool rows. Partial while active.
          examples:
            - It is fixed.
          type: string
        response_truncated:
          description: The top of that block has scrolled off.
          type: boolean
        status_text:
          description: The spinner row's words, while one shows.
          examples:
            - Pondering…
          type: string
      required:
        - phase
        - activity
        - response_truncated
        - continues
      type: object
    Location:
      properties:
        directory:
          description: Its working directory; empty if the source does not say.
          examples:
            - /srv/shop
          type: string
        name:
          description: In tmux, session:window.pane and the window's name; in herdr, the label or else the pane's id.
          examples:
            - work:1.0 api
          type: string
      required:
        - name
        - directory
      type: object
    Mode:
      description: |-
        The permission mode. More values may be added.

        - `default`: it asks
        - `accept_edits`: it edits without asking
        - `plan`: it only plans
        - `bypass`: it never asks
        - `dont_ask`: it refuses what it would ask about
        - `auto`: it decides by itself
        - `unknown`: the footer does not say
      examples:
        - default
      type: string
      x-extensible-enum:
        - default
        - accept_edits
        - plan
        - bypass
        - dont_ask
        - auto
        - unknown
    OptionRole:
      description: |-
        What choosing an option does. More values may be added.

        - `allow_once`: allows this and no more
        - `allow_always`: allows this and more, or is remembered
        - `deny`: refuses
        - `free_text`: takes typed text
        - `other`: anything else, such as an answer to a question
      examples:
        - allow_once
      type: string
      x-extensible-enum:
        - allow_once
        - allow_always
        - deny
        - free_text
        - other
    Origin:
      description: |-
        Where a session's frames come from. More values may be added.

        - `push`: a client posts them
        - `tmux`: the tmux watcher
        - `herdr`: the herdr watcher
      examples:
        - push
      type: string
      x-extensible-enum:
        - push
        - tmux
        - herdr
    Overlay:
      description: |-
        Something open that takes keys away from the box. More values may be added.

        - `none`: nothing
        - `slash_menu`: the completions of a slash command
        - `file_menu`: the completions of an @ path
        - `help`: the shortcuts
        - `search`: the history search
        - `transcript`: the transcript viewer
        - `survey`: the feedback survey, which swallows digits
        - `other`: anything else, such as a panel with the focus or a transcript that is scrolled up
        - `agents`: the list of sessions, whose box starts a new one
        - `subagent`: a subagent's own view, whose box speaks to that subagent
      examples:
        - none
      type: string
      x-extensible-enum:
        - none
        - slash_menu
        - file_menu
        - help
        - search
        - transcript
        - survey
        - other
        - agents
        - subagent
    PaneScreen:
      properties:
        rows:
          description: The same rows, each as pieces of one style. Only with styles=true.
          items:
            items:
              $ref: "#/components/schemas/Span"
            type: array
          type: array
        text:
          description: Its rows, without styles or the blank rows at the end.
          examples:
            - ❯ run the tests
          type: string
      required:
        - text
      type: object
    Phase:
      description: |-
        Where the latest turn stands.

        - `ready`: no turn is running
        - `active`: a turn is running
        - `blocked`: a dialog has replaced the box
        - `unknown`: there is no live box and no dialog
      enum:
        - ready
        - active
        - blocked
        - unknown
      examples:
        - ready
      type: string
    Problem:
      properties:
        detail:
          description: The cause and the cure.
          examples:
            - the body is empty, so the capture probably failed
          type: string
        reason:
          $ref: "#/components/schemas/CannotSendReason"
          description: Why a turn was not armed, or why input was refused, as with dialog_changed. Only with such a 409.
        status:
          description: The HTTP status.
          examples:
            - 400
          format: int64
          type: integer
        step:
          $ref: "#/components/schemas/InputStep"
          description: The step at which ask, answer, interrupt or dismiss failed. Only from those routes.
        title:
          description: The status, in words.
          examples:
            - Bad Request
          type: string
      required:
        - title
        - status
        - detail
      type: object
    Provenance:
      description: |-
        Where the box's text came from.

        - `arrived_as_input`: from keys, a person's or a script's
        - `generated`: from the agent
        - `none`: there is no text
        - `unknown`: the screen does not say
      enum:
        - arrived_as_input
        - generated
        - none
        - unknown
      examples:
        - arrived_as_input
      type: string
    Region:
      properties:
        first:
          description: Its first row, from 1.
          examples:
            - 5
          format: int64
          type: integer
        last:
          description: Its last row.
          examples:
            - 9
          format: int64
          type: integer
      required:
        - first
        - last
      type: object
    Regions:
      properties:
        box:
          $ref: "#/components/schemas/Region"
          description: The input box, with its rules.
        dialog:
          $ref: "#/components/schemas/Region"
          description: The dialog.
        footer:
          $ref: "#/components/schemas/Region"
          description: Everything under the box.
        latest_turn:
          $ref: "#/components/schemas/Region"
          description: From the last submitted prompt down to the box or dialog.
      type: object
    ResponseSource:
      description: |-
        Where a turn's response comes from. More values may be added.

        - `screen`: the screen, so it is rendered and wrapped
        - `agent`: the agent's own record or hooks, byte for byte
      examples:
        - screen
      type: string
      x-extensible-enum:
        - screen
        - agent
    Screen:
      properties:
        first_row:
          description: The capture's row at which these start, from 1. Old scrollback is left out.
          examples:
            - 1
          format: int64
          type: integer
        rows:
          description: Each row, as pieces of one style.
          items:
            items:
              $ref: "#/components/schemas/Span"
            type: array
          type: array
      required:
        - first_row
        - rows
      type: object
    Session:
      properties:
        attention:
          $ref: "#/components/schemas/Attention"
          description: Why the pane needs a person. Absent if it needs nobody.
        dialog_id:
          description: Names this opening of a dialog. The next has another, even if it reads the same. Absent with no dialog.
          examples:
            - k3xq7rmw2b5ndy4h-d1
          type: string
        draft_since:
          description: When the draft in the box first appeared. Only while there is one.
          format: date-time
          type: string
        id:
          description: The session's id.
          examples:
            - tmux:3
          type: string
        observed_at:
          description: The time of the last frame.
          format: date-time
          type: string
        origin:
          $ref: "#/components/schemas/Origin"
          description: Where its frames come from.
        pane:
          $ref: "#/components/schemas/Location"
          description: Where the pane is. Only for a watched one.
        reply_source:
          $ref: "#/components/schemas/ResponseSource"
          description: "Where a turn's response is expected to come from: the agent, if its record or its hooks are within reach."
        seq:
          description: Rises when the verdict's meaning or a turn's state changes, and not with a spinner's frame.
          examples:
            - 12
          format: int64
          minimum: 0
          type: integer
        since:
          description: When the phase last changed.
          format: date-time
          type: string
        stale:
          description: No frame has come for 10 s, or the pane's source cannot be read.
          type: boolean
        turn:
          $ref: "#/components/schemas/Turn"
          description: The turn whose state changed last, if any. Its texts are cut to 64 KiB here; the turn's own route has all of them.
        turns_dropped:
          description: How many of its oldest turns are no longer kept, for lack of room.
          format: int64
          minimum: 0
          type: integer
        verdict:
          $ref: "#/components/schemas/Verdict"
          description: The last frame's verdict, with what the session knows besides. Each of its texts is cut to 64 KiB.
      required:
        - id
        - seq
        - origin
        - observed_at
        - since
        - stale
        - verdict
        - reply_source
        - turns_dropped
      type: object
    SessionList:
      properties:
        sessions:
          description: Every session, or those that match, by id.
          items:
            $ref: "#/components/schemas/Session"
          type: array
        sources:
          description: Each watched source. An empty list of sessions means no panes only while these are ok.
          items:
            $ref: "#/components/schemas/SourceStatus"
          type: array
        wait:
          $ref: "#/components/schemas/WaitEnd"
          description: Why a long poll returned. Only with until or wait.
      required:
        - sessions
        - sources
      type: object
    SessionReply:
      properties:
        attention:
          $ref: "#/components/schemas/Attention"
          description: Why the pane needs a person. Absent if it needs nobody.
        dialog_id:
          description: Names this opening of a dialog. The next has another, even if it reads the same. Absent with no dialog.
          examples:
            - k3xq7rmw2b5ndy4h-d1
          type: string
        draft_since:
          description: When the draft in the box first appeared. Only while there is one.
          format: date-time
          type: string
        id:
          description: The session's id.
          examples:
            - tmux:3
          type: string
        observed_at:
          description: The time of the last frame.
          format: date-time
          type: string
        origin:
          $ref: "#/components/schemas/Origin"
          description: Where its frames come from.
        pane:
          $ref: "#/components/schemas/Location"
          description: Where the pane is. Only for a watched one.
        reply_source:
          $ref: "#/components/schemas/ResponseSource"
          description: "Where a turn's response is expected to come from: the agent, if its record or its hooks are within reach."
        seq:
          description: Rises when the verdict's meaning or a turn's state changes, and not with a spinner's frame.
          examples:
            - 12
          format: int64
          minimum: 0
          type: integer
        since:
          description: When the phase last changed.
          format: date-time
          type: string
        stale:
          description: No frame has come for 10 s, or the pane's source cannot be read.
          type: boolean
        turn:
          $ref: "#/components/schemas/Turn"
          description: The turn whose state changed last, if any. Its texts are cut to 64 KiB here; the turn's own route has all of them.
        turns_dropped:
          description: How many of its oldest turns are no longer kept, for lack of room.
          format: int64
          minimum: 0
          type: integer
        verdict:
          $ref: "#/components/schemas/Verdict"
          description: The last frame's verdict, with what the session knows besides. Each of its texts is cut to 64 KiB.
        wait:
          $ref: "#/components/schemas/WaitEnd"
          description: Why a long poll returned. Only with until or wait.
      required:
        - id
        - seq
        - origin
        - observed_at
        - since
        - stale
        - verdict
        - reply_source
        - turns_dropped
      type: object
    Signal:
      description: |-
        Something seen on a row. More values may be added.

        - `box`: the input box
        - `box_text`: text in it
        - `grey_marker`: its marker, grey while a turn runs
        - `prompt`: a submitted prompt
        - `queued`: a queued message
        - `reply`: a reply
        - `tool`: a tool call
        - `spinner`: the spinner
        - `end_of_turn`: the end-of-turn row
        - `interrupt`: an interrupt
        - `failure`: a failure
        - `unrecognized_status`: an unfamiliar status
        - `busy_hint`: the footer's hint of a running turn
        - `idle_hint`: the footer's hint of an empty box
        - `mode`: the footer's mode
        - `open_turn`: a turn without the row that would end it
        - `out_of_view`: what would show a running turn is out of view
        - `overlay`: an overlay
        - `dialog`: a dialog's pointer, hints or edge
        - `title`: the pane's title shows a running turn; the row is the box's
      examples:
        - box
      type: string
      x-extensible-enum:
        - box
        - box_text
        - grey_marker
        - prompt
        - queued
        - reply
        - tool
        - spinner
        - end_of_turn
        - interrupt
        - failure
        - unrecognized_status
        - busy_hint
        - idle_hint
        - mode
        - open_turn
        - out_of_view
        - overlay
        - dialog
        - title
    SourceStatus:
      properties:
        error:
          description: Why it cannot be read.
          examples:
            - "tmux: no server running on /tmp/tmux-1000/default"
          type: string
        errors:
          description: How many polls have failed since the start.
          format: int64
          minimum: 0
          type: integer
        ok:
          description: Its last poll worked. While this is false, its list of sessions may be out of date.
          type: boolean
        origin:
          $ref: "#/components/schemas/Origin"
          description: Which source.
        panes:
          description: How many of its panes had a session at the last poll that worked.
          examples:
            - 3
          format: int64
          type: integer
        since:
          description: When ok last changed.
          format: date-time
          type: string
      required:
        - origin
        - ok
        - panes
        - since
        - errors
      type: object
    Span:
      properties:
        bg:
          description: Its background, unless that is the terminal's default.
          examples:
            - "#373737"
          type: string
        bold:
          description: SGR 1.
          type: boolean
        faint:
          description: SGR 2.
          type: boolean
        fg:
          description: Its colour, unless that is the terminal's default.
          examples:
            - "#d77757"
          type: string
        italic:
          description: SGR 3.
          type: boolean
        reverse:
          description: SGR 7.
          type: boolean
        strike:
          description: SGR 9.
          type: boolean
        text:
          description: The text.
          examples:
            - run the tests
          type: string
        underline:
          description: SGR 4.
          type: boolean
      required:
        - text
      type: object
    Surface:
      properties:
        accepting_input:
          $ref: "#/components/schemas/Answer"
          description: Typed text would reach the box.
        editing_input:
          $ref: "#/components/schemas/Answer"
          description: The box holds a draft.
        mode:
          $ref: "#/components/schemas/Mode"
          description: The permission mode.
        overlay:
          $ref: "#/components/schemas/Overlay"
          description: What is open and takes keys away from the box.
        ready_posture:
          $ref: "#/components/schemas/Answer"
          description: A submitted prompt would start a turn and not be queued.
      required:
        - accepting_input
        - editing_input
        - ready_posture
        - overlay
        - mode
      type: object
    Turn:
      properties:
        continues:
          description: When it finished, the screen said that the agent would go on by itself.
          type: boolean
        failure:
          $ref: "#/components/schemas/Failure"
          description: Only when the result is failure.
        finished_at:
          description: The time of the frame that decided it.
          format: date-time
          type: string
        follows:
          description: On a turn that the agent began by itself, the id of the turn that it carries on.
          examples:
            - k3xq7rmw2b5ndy4h-1
          type: string
        full_response:
          description: Every reply block of the turn, in order, with a blank line between, up to 1 MiB.
          examples:
            - |-
              I will run them.

              All 12 tests pass.
          type: string
        full_response_rendered:
          description: Only the last of those blocks is the agent's own text, from a hook. The others were read off the screen.
          type: boolean
        full_response_truncated:
          description: Some of those blocks, or of their rows, may be missing.
          type: boolean
        id:
          description: Opaque, and never reused, even after a restart.
          examples:
            - k3xq7rmw2b5ndy4h-1
          type: string
        joined_prompts:
          description: Other prompts that the agent took into this turn, so that the response may answer them. One is empty if its text is not known.
          examples:
            - - may I go to lunch?
          items:
            type: string
          type: array
        prompt:
          description: Its prompt, as shown or as the agent reported it; while it is armed, the one that it waits for.
          examples:
            - run the tests
          type: string
        prompt_truncated:
          description: "The end of that prompt is left out: past 1 MiB, or in a session past 64 KiB."
          type: boolean
        response:
          description: Its last reply block, once it has finished, up to 1 MiB.
          examples:
            - All 12 tests pass.
          type: string
        response_source:
          $ref: "#/components/schemas/ResponseSource"
          description: Where the response comes from. Only with a response.
        response_truncated:
          description: "Some of that block may be missing: the screen did not show it all, or the model stopped at its limit of tokens."
          type: boolean
        result:
          $ref: "#/components/schemas/TurnResult"
          description: How it ended; none until it has.
        source:
          $ref: "#/components/schemas/TurnSource"
          description: Whether it was armed or only seen.
        started_at:
          description: The time of the first frame that showed it.
          format: date-time
          type: string
        state:
          $ref: "#/components/schemas/TurnState"
          description: How far it has come.
      required:
        - id
        - state
        - source
        - result
        - response_truncated
        - full_response_truncated
        - continues
      type: object
    TurnEvent:
      properties:
        session:
          description: The session's id.
          examples:
            - tmux:3
          type: string
        turn:
          $ref: "#/components/schemas/Turn"
          description: The turn that started or finished.
      required:
        - session
        - turn
      type: object
    TurnList:
      properties:
        dropped:
          description: How many older ones are no longer kept, for lack of room.
          format: int64
          minimum: 0
          type: integer
        turns:
          description: The last 50 at most, oldest first.
          items:
            $ref: "#/components/schemas/Turn"
          type: array
      required:
        - turns
        - dropped
      type: object
    TurnReply:
      properties:
        continues:
          description: When it finished, the screen said that the agent would go on by itself.
          type: boolean
        failure:
          $ref: "#/components/schemas/Failure"
          description: Only when the result is failure.
        finished_at:
          description: The time of the frame that decided it.
          format: date-time
          type: string
        follows:
          description: On a turn that the agent began by itself, the id of the turn that it carries on.
          examples:
            - k3xq7rmw2b5ndy4h-1
          type: string
        full_response:
          description: Every reply block of the turn, in order, with a blank line between, up to 1 MiB.
          examples:
            - |-
              I will run them.

              All 12 tests pass.
          type: string
        full_response_rendered:
          description: Only the last of those blocks is the agent's own text, from a hook. The others were read off the screen.
          type: boolean
        full_response_truncated:
          description: Some of those blocks, or of their rows, may be missing.
          type: boolean
        id:
          description: Opaque, and never reused, even after a restart.
          examples:
            - k3xq7rmw2b5ndy4h-1
          type: string
        joined_prompts:
          description: Other prompts that the agent took into this turn, so that the response may answer them. One is empty if its text is not known.
          examples:
            - - may I go to lunch?
          items:
            type: string
          type: array
        prompt:
          description: Its prompt, as shown or as the agent reported it; while it is armed, the one that it waits for.
          examples:
            - run the tests
          type: string
        prompt_truncated:
          description: "The end of that prompt is left out: past 1 MiB, or in a session past 64 KiB."
          type: boolean
        response:
          description: Its last reply block, once it has finished, up to 1 MiB.
          examples:
            - All 12 tests pass.
          type: string
        response_source:
          $ref: "#/components/schemas/ResponseSource"
          description: Where the response comes from. Only with a response.
        response_truncated:
          description: "Some of that block may be missing: the screen did not show it all, or the model stopped at its limit of tokens."
          type: boolean
        result:
          $ref: "#/components/schemas/TurnResult"
          description: How it ended; none until it has.
        source:
          $ref: "#/components/schemas/TurnSource"
          description: Whether it was armed or only seen.
        started_at:
          description: The time of the first frame that showed it.
          format: date-time
          type: string
        state:
          $ref: "#/components/schemas/TurnState"
          description: How far it has come.
        wait:
          $ref: "#/components/schemas/WaitEnd"
          description: Why a long poll returned. Only with wait.
      required:
        - id
        - state
        - source
        - result
        - response_truncated
        - full_response_truncated
        - continues
      type: object
    TurnResult:
      description: |-
        How a turn ended.

        - `none`: it has not
        - `success`: its reply has settled
        - `interrupted`: it was stopped, or a dialog was declined
        - `failure`: it ended in an error or a limit
        - `command`: it was a slash command or a shell command
        - `lost`: the agent or the session went away
        - `expired`: it was armed and did not start in 60 s
        - `unknown`: it ended, and the screen does not say how
      enum:
        - none
        - success
        - interrupted
        - failure
        - command
        - lost
        - expired
        - unknown
      examples:
        - none
      type: string
    TurnSource:
      description: |-
        How a turn came to be known. More values may be added.

        - `none`: there is no result
        - `explicit_input`: it was armed through a session
        - `surface_inference`: it was seen on screen
      examples:
        - none
      type: string
      x-extensible-enum:
        - none
        - explicit_input
        - surface_inference
    TurnState:
      description: |-
        How far a turn has come.

        - `armed`: its prompt is about to be submitted
        - `running`: it has been seen on screen
        - `finished`: it has a result
      enum:
        - armed
        - running
        - finished
      examples:
        - armed
      type: string
    Verdict:
      properties:
        agent:
          $ref: "#/components/schemas/Agent"
          description: The program that the pane shows.
        background:
          $ref: "#/components/schemas/Background"
          description: Work that outlives the turn. It never changes the phase.
        can_send:
          description: True only if typing a prompt and Enter now would submit exactly that prompt. False on doubt.
          type: boolean
        cannot_send_reason:
          $ref: "#/components/schemas/CannotSendReason"
          description: The first reason that applies.
        dialog:
          $ref: "#/components/schemas/Dialog"
          description: The open dialog. Only when the phase is blocked.
        evidence:
          description: The rows behind the verdict, from the top. Only with explain.
          items:
            $ref: "#/components/schemas/Evidence"
          type: array
        input:
          $ref: "#/components/schemas/Input"
          description: What the input box holds.
        last_turn:
          $ref: "#/components/schemas/LastTurn"
          description: How the latest turn ended.
        regions:
          $ref: "#/components/schemas/Regions"
          description: Where each part of the screen is. Only with explain.
        screen:
          $ref: "#/components/schemas/Screen"
          description: The decoded screen, for drawing it. Only with explain.
        surface:
          $ref: "#/components/schemas/Surface"
          description: What the pane would do with keys.
        turn:
          $ref: "#/components/schemas/LatestTurn"
          description: The latest turn.
        warnings:
          description: Doubts about this reading.
          items:
            $ref: "#/components/schemas/Warning"
          type: array
      required:
        - agent
        - can_send
        - cannot_send_reason
        - turn
        - last_turn
        - surface
        - input
        - background
        - warnings
      type: object
    WaitEnd:
      description: |-
        Why a long poll returned. More values may be added.

        - `matched`: the condition holds, or the turn has finished
        - `timeout`: the time ran out
        - `dialog`: someone must answer a dialog first
        - `not_submitted`: the turn is armed and a draft has stood still for 3 s
        - `stale`: frames have stopped
        - `closed`: the session has closed, or the turn was disarmed
        - `shutdown`: the server is shutting down
      examples:
        - matched
      type: string
      x-extensible-enum:
        - matched
        - timeout
        - dialog
        - not_submitted
        - stale
        - closed
        - shutdown
    Warning:
      properties:
        code:
          $ref: "#/components/schemas/WarningCode"
          description: Which doubt.
        message:
          description: What it means and what to do. It never holds pane text.
          type: string
      required:
        - code
        - message
      type: object
    WarningCode:
      description: |-
        A doubt about a reading. More values may be added.

        - `style_drift`: generated text has an unfamiliar style
        - `unrecognized_status`: the latest turn has an unfamiliar status row
        - `ambiguous_end`: without colour, nothing tells streaming from finished
        - `excerpt`: the rows have no box rules
        - `unstyled_capture`: the capture has no colour
        - `repaired_input`: the capture was cut or re-encoded
      examples:
        - style_drift
      type: string
      x-extensible-enum:
        - style_drift
        - unrecognized_status
        - ambiguous_end
        - excerpt
        - unstyled_capture
        - repaired_input
  securitySchemes:
    bearer:
      description: What `panesense token` prints. It is needed when the server has PANESENSE_TOKEN, --token-file or --allow-input, and for sessions unless the caller is known to be the server's own user.
      scheme: bearer
      type: http
info:
  description: |-
    panesense reads the screens of coding agents in terminal panes, and tracks their turns.
    It sends keys only through ask, answer, interrupt and dismiss, which are off without --allow-input.

    A wrong "go ahead" is the worst answer, so what the screen does not settle is `unknown`.

    Times are RFC 3339, and durations are Go durations such as 250ms or 10m. Errors are RFC 9457 problem documents
    whose detail names the cause and the cure. HEAD works wherever GET does, and never waits. Lists are never null. Fields may be added, and so may the values of
    any set that is not an enum. Nothing is renamed or dropped.
  title: panesense
  version: "1"
openapi: 3.1.0
paths:
  /classify:
    post:
      description: "Stateless: the same bytes always give the same verdict. One frame cannot show that a turn has succeeded; a session can."
      operationId: classify
      parameters:
        - description: With true, the verdict also has evidence, regions and screen.
          explode: false
          in: query
          name: explain
          schema:
            description: With true, the verdict also has evidence, regions and screen.
            type: boolean
        - description: The terminal's width, from 1 to 1000, with rows. A raw PTY stream needs both, and an ordinary capture neither.
          explode: false
          in: query
          name: cols
          schema:
            description: The terminal's width, from 1 to 1000, with rows. A raw PTY stream needs both, and an ordinary capture neither.
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The terminal's height, from 1 to 1000, with cols. A raw PTY stream needs both, and an ordinary capture neither.
          explode: false
          in: query
          name: rows
          schema:
            description: The terminal's height, from 1 to 1000, with cols. A raw PTY stream needs both, and an ordinary capture neither.
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: "The agents to read: all, or names with commas between, such as claude,codex. By default, those of the server's --agents."
          explode: false
          in: query
          name: agents
          schema:
            description: "The agents to read: all, or names with commas between, such as claude,codex. By default, those of the server's --agents."
            type: string
        - description: "The pane's title, which is #{pane_title} in tmux. It can show that a turn runs, and never that a pane is ready."
          explode: false
          in: query
          name: title
          schema:
            description: "The pane's title, which is #{pane_title} in tmux. It can show that a turn runs, and never that a pane is ready."
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Capture"
          text/plain:
            examples:
              finished:
                summary: Claude Code after a reply
                value: |
                  ❯ fix the sign

                  ● It is fixed.

                  ✻ Crunched for 2s

                  ────────────────────────
                  ❯ 
                  ────────────────────────
                    ? for shortcuts
            schema:
              type: string
        description: The capture, as `tmux capture-pane -e -p` or `herdr pane read --format ansi` prints it, under any content type or none. Only with `application/json` is it an object. It may be gzip.
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verdict"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is empty, is not text, has lost its line ends, is a raw stream that was pasted or has no size, or is broken JSON or gzip.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "408":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body did not arrive in time.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is over --max-body.
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body has an encoding other than gzip, or is a multipart form.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or out of range, or names no agent.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Other large captures or replies are using their memory budget.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Read one screen
      tags:
        - Classify
  /events:
    get:
      description: "The current state comes first, and a reconnect starts again from it. Ignore events that you do not know. The reply never ends, so a client that waits for all of it shows nothing: follow it with `curl -N`."
      operationId: streamEvents
      parameters:
        - description: Follow only this session, such as tmux:3. It need not exist yet.
          explode: false
          in: query
          name: session
          schema:
            description: Follow only this session, such as tmux:3. It need not exist yet.
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                oneOf:
                  - description: "A session's state: first for each, and then whenever its seq rises."
                    properties:
                      data:
                        $ref: "#/components/schemas/Session"
                        description: The event's JSON.
                      event:
                        description: The event's name.
                        enum:
                          - state
                        type: string
                    required:
                      - event
                      - data
                    title: state
                    type: object
                  - description: A turn has started.
                    properties:
                      data:
                        $ref: "#/components/schemas/TurnEvent"
                        description: The event's JSON.
                      event:
                        description: The event's name.
                        enum:
                          - turn_started
                        type: string
                    required:
                      - event
                      - data
                    title: turn_started
                    type: object
                  - description: A turn has finished.
                    properties:
                      data:
                        $ref: "#/components/schemas/TurnEvent"
                        description: The event's JSON.
                      event:
                        description: The event's name.
                        enum:
                          - turn_finished
                        type: string
                    required:
                      - event
                      - data
                    title: turn_finished
                    type: object
                  - description: A session is gone.
                    properties:
                      data:
                        $ref: "#/components/schemas/ClosedEvent"
                        description: The event's JSON.
                      event:
                        description: The event's name.
                        enum:
                          - session_closed
                        type: string
                    required:
                      - event
                      - data
                    title: session_closed
                    type: object
                  - description: "Events were dropped. Forget every session: the current state follows."
                    properties:
                      data:
                        $ref: "#/components/schemas/LaggedEvent"
                        description: The event's JSON.
                      event:
                        description: The event's name.
                        enum:
                          - lagged
                        type: string
                    required:
                      - event
                      - data
                    title: lagged
                    type: object
          description: The stream. Its schema is that of each event, whose data is JSON.
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The session's id is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: It would wait, and the server has no connection to spare for that.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Follow sessions as server-sent events
      tags:
        - Sessions
  /healthz:
    get:
      description: It answers 200 while a source is down too, since restarting panesense would not bring that back.
      operationId: getHealth
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
          description: OK
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      summary: Check the server and its sources
      tags:
        - Operations
  /metrics:
    get:
      description: No label holds pane text or a session's id.
      operationId: getMetrics
      responses:
        "200":
          content:
            text/plain:
              schema:
                type: string
          description: Prometheus's text format.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Scrape the metrics
      tags:
        - Operations
  /sessions:
    get:
      description: With the status of each watched source. With until or wait, a long poll. It answers 200 however it ends.
      operationId: listSessions
      parameters:
        - description: "What to wait for in any session: can_send, dialog, no_dialog, attention, or change, which is the default. Only those that match are listed."
          explode: false
          in: query
          name: until
          schema:
            description: "What to wait for in any session: can_send, dialog, no_dialog, attention, or change, which is the default. Only those that match are listed."
            enum:
              - can_send
              - dialog
              - no_dialog
              - attention
              - change
            type: string
        - description: How long to wait, as a Go duration of at most 1h, such as 30s. A condition that already holds matches at once.
          explode: false
          in: query
          name: wait
          schema:
            description: How long to wait, as a Go duration of at most 1h, such as 30s. A condition that already holds matches at once.
            type: string
        - description: Only this session counts. Repeat it for several.
          explode: true
          in: query
          name: id
          schema:
            description: Only this session counts. Repeat it for several.
            items:
              type: string
            type:
              - array
              - "null"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SessionList"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id or a query parameter is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A long poll names sessions, and none of them exists.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: until is not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: It would wait, and the server has no connection to spare for that.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: List the sessions, or wait on any of them
      tags:
        - Sessions
  /sessions/{id}:
    delete:
      description: Its waits end as closed. A watcher opens a new one at its next poll.
      operationId: deleteSession
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
      responses:
        "204":
          description: No Content
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Close a session
      tags:
        - Sessions
    get:
      description: With until or wait, a long poll. It answers 200 however it ends.
      operationId: getSession
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: "What to wait for: can_send, dialog, no_dialog, attention, or change, which is the default."
          explode: false
          in: query
          name: until
          schema:
            description: "What to wait for: can_send, dialog, no_dialog, attention, or change, which is the default."
            enum:
              - can_send
              - dialog
              - no_dialog
              - attention
              - change
            type: string
        - description: How long to wait, as a Go duration of at most 1h, such as 30s. A condition that already holds matches at once.
          explode: false
          in: query
          name: wait
          schema:
            description: How long to wait, as a Go duration of at most 1h, such as 30s. A condition that already holds matches at once.
            type: string
        - description: Only a state with a higher seq matches.
          explode: false
          in: query
          name: after
          schema:
            description: Only a state with a higher seq matches.
            format: int64
            minimum: 0
            type: integer
        - description: "With true, a dialog does not end a wait for can_send: it is left for someone else to answer."
          explode: false
          in: query
          name: patient
          schema:
            description: "With true, a dialog does not end a wait for can_send: it is left for someone else to answer."
            type: boolean
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SessionReply"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id or a query parameter is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: until or after is not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: It would wait, and the server has no connection to spare for that.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Get a session, or wait on it
      tags:
        - Sessions
  /sessions/{id}/answer:
    post:
      description: Chooses an option of the dialog that dialog_id names, and answers with the session once that dialog has closed.
      operationId: answer
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AnswerJSON"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id or the body is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server was started without --allow-input, or the request is cross-site.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: That dialog is no longer open, its keys are not known, or a step failed. The problem has the reason and the step.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is over 512 KiB.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The answer does not fit the dialog. No key was sent.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server is shutting down. Whatever was typed has been taken back.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
      summary: Answer a dialog
      tags:
        - Turns
  /sessions/{id}/ask:
    post:
      description: Waits behind earlier asks until can_send holds, arms a turn, pastes the prompt, sees it alone in the box, and submits it. From then on it is that turn's long poll with follow=true, and answers 200 however that ends.
      operationId: ask
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: "With true, a dialog does not end the wait: it is left for someone else to answer."
          explode: false
          in: query
          name: patient
          schema:
            description: "With true, a dialog does not end the wait: it is left for someone else to answer."
            type: boolean
        - description: With true, go on as follow does, and also to the turns that this one's background shells wake.
          explode: false
          in: query
          name: background
          schema:
            description: With true, go on as follow does, and also to the turns that this one's background shells wake.
            type: boolean
        - description: How long to wait in all, for the pane to be free and then for the turn, as a Go duration of at most 1h. Left out, it is 10m.
          explode: false
          in: query
          name: wait
          schema:
            description: How long to wait in all, for the pane to be free and then for the turn, as a Go duration of at most 1h. Left out, it is 10m.
            examples:
              - 10m
            type: string
        - description: The same as command in the body, for a prompt sent as plain text.
          explode: false
          in: query
          name: command
          schema:
            description: The same as command in the body, for a prompt sent as plain text.
            type: boolean
        - description: Any text of up to 255 bytes. A repeat with the same key gives the first one's turn, and types nothing.
          in: header
          name: Idempotency-Key
          schema:
            description: Any text of up to 255 bytes. A repeat with the same key gives the first one's turn, and types nothing.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AskJSON"
          text/plain:
            example: run the tests
            schema:
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TurnReply"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id, wait or the body is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server was started without --allow-input, or the request is cross-site.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The pane was not free within wait, or a step failed. The problem has the reason and the step.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is over 512 KiB.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The prompt is blank, has a control character or is a command, or its key was used for another prompt.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server is shutting down. Whatever was typed has been taken back.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
      summary: Submit a prompt, and wait for its turn
      tags:
        - Turns
  /sessions/{id}/dismiss:
    post:
      description: Closes a menu, a viewer or help, scrolls to the end, and leaves vim's NORMAL mode. It answers no permission, question or plan. A pane that is at its box already gets no key.
      operationId: dismiss
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DismissRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id or the body is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server was started without --allow-input, or the request is cross-site.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A dialog needs an answer, the box holds another text, or a step failed. The problem has the reason and the step.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is over 512 KiB.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server is shutting down. Whatever was typed has been taken back.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
      summary: Bring the pane back to its box
      tags:
        - Turns
  /sessions/{id}/frames:
    post:
      description: "Creates the session if it is new. Keep posting while a turn runs, changed or not: only frames settle a turn."
      operationId: postFrame
      parameters:
        - description: With true, the verdict also has evidence, regions and screen.
          explode: false
          in: query
          name: explain
          schema:
            description: With true, the verdict also has evidence, regions and screen.
            type: boolean
        - description: The terminal's width, from 1 to 1000, with rows. A raw PTY stream needs both, and an ordinary capture neither.
          explode: false
          in: query
          name: cols
          schema:
            description: The terminal's width, from 1 to 1000, with rows. A raw PTY stream needs both, and an ordinary capture neither.
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The terminal's height, from 1 to 1000, with cols. A raw PTY stream needs both, and an ordinary capture neither.
          explode: false
          in: query
          name: rows
          schema:
            description: The terminal's height, from 1 to 1000, with cols. A raw PTY stream needs both, and an ordinary capture neither.
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: "The agents to read: all, or names with commas between, such as claude,codex. By default, those of the server's --agents."
          explode: false
          in: query
          name: agents
          schema:
            description: "The agents to read: all, or names with commas between, such as claude,codex. By default, those of the server's --agents."
            type: string
        - description: "The pane's title, which is #{pane_title} in tmux. It can show that a turn runs, and never that a pane is ready."
          explode: false
          in: query
          name: title
          schema:
            description: "The pane's title, which is #{pane_title} in tmux. It can show that a turn runs, and never that a pane is ready."
            type: string
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: Sets the session's settling window from this frame on, as a Go duration.
          explode: false
          in: query
          name: settle
          schema:
            description: Sets the session's settling window from this frame on, as a Go duration.
            examples:
              - 1s
            type: string
        - description: The capture's time in RFC 3339, such as 2026-03-01T12:00:00.25Z, for replays. A session takes it on every frame or on none.
          explode: false
          in: query
          name: at
          schema:
            description: The capture's time in RFC 3339, such as 2026-03-01T12:00:00.25Z, for replays. A session takes it on every frame or on none.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Capture"
          text/plain:
            examples:
              finished:
                summary: Claude Code after a reply
                value: |
                  ❯ fix the sign

                  ● It is fixed.

                  ✻ Crunched for 2s

                  ────────────────────────
                  ❯ 
                  ────────────────────────
                    ? for shortcuts
            schema:
              type: string
        description: The capture, as `tmux capture-pane -e -p` or `herdr pane read --format ansi` prints it, under any content type or none. Only with `application/json` is it an object. It may be gzip.
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is empty, is not text, has lost its line ends, is a raw stream that was pasted or has no size, or is broken JSON or gzip.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "408":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body did not arrive in time.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A watcher feeds the session, or at is out of order or mixed with live frames.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is over --max-body.
        "415":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body has an encoding other than gzip, or is a multipart form.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or out of range, or names no agent.
        "429":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The session is new, and --max-sessions is reached.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Other large captures or replies are using their memory budget.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Observe a capture
      tags:
        - Sessions
  /sessions/{id}/interrupt:
    post:
      description: Answers with the session once the turn has stopped. If the agent puts a prompt from ask back in the box, it is cleared.
      operationId: interrupt
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server was started without --allow-input, or the request is cross-site.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No turn is running, or a step failed. The problem has the reason and the step.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server is shutting down. Whatever was typed has been taken back.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
      summary: Interrupt the running turn
      tags:
        - Turns
  /sessions/{id}/reports:
    post:
      description: Takes the JSON of an agent's hook as it is; `panesense report` posts it. It supplies a turn's exact prompt and response, and a dialog's input, where they are tied to it. It never starts or ends a turn.
      operationId: postReport
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: The pid of the tmux server in which the hook ran, as $TMUX has it. A watched pane of another server takes no such report.
          explode: false
          in: query
          name: tmux_server
          schema:
            description: The pid of the tmux server in which the hook ran, as $TMUX has it. A watched pane of another server takes no such report.
            examples:
              - "4321"
            type: string
      requestBody:
        content:
          application/json:
            example:
              hook_event_name: Stop
              last_assistant_message: It is in `pkg/__init__.py`.
            schema:
              additionalProperties: true
              type: object
        required: true
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is not what a hook sends.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The body is over --max-body.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Other large bodies are using the memory budget.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Report an agent's own text
      tags:
        - Sessions
  /sessions/{id}/screen:
    get:
      description: It is captured now, and not kept. No key is sent.
      operationId: getScreen
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: With true, the reply also has rows, with their styles.
          explode: false
          in: query
          name: styles
          schema:
            description: With true, the reply also has rows, with their styles.
            type: boolean
        - description: With true, it starts with rows that have scrolled off, up to 300 rows in all.
          explode: false
          in: query
          name: history
          schema:
            description: With true, it starts with rows that have scrolled off, up to 300 rows in all.
            type: boolean
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PaneScreen"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The session's frames are posted, so there is no pane to capture.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The pane cannot be read now.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: See a watched pane's screen
      tags:
        - Sessions
  /sessions/{id}/turns:
    get:
      description: Armed or only seen, and finished or not.
      operationId: listTurns
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TurnList"
          description: OK
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: It would wait, and the server has no connection to spare for that.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: List a session's turns
      tags:
        - Turns
    post:
      description: Says that you are about to submit a prompt. Type only after a 201. Nothing that is on screen now can finish the turn, and it expires if it has not started in 60 s.
      operationId: armTurn
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: How long to wait for the session to exist and to be able to send, as a Go duration of at most 1h, such as 60s.
          explode: false
          in: query
          name: wait
          schema:
            description: How long to wait for the session to exist and to be able to send, as a Go duration of at most 1h, such as 60s.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ArmRequest"
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Turn"
          description: Created
          headers:
            Location:
              schema:
                description: The turn's path.
                type: string
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id, wait or the body is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: can_send does not hold on a frame under 2 s old. The problem has the reason.
        "413":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The prompt is over 128 KiB.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The server is shutting down.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Arm a turn
      tags:
        - Turns
  /sessions/{id}/turns/{turn}:
    delete:
      description: For a prompt that will not be submitted after all. The turn leaves no record.
      operationId: disarmTurn
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: The turn's id.
          in: path
          name: turn
          required: true
          schema:
            description: The turn's id.
            examples:
              - k3xq7rmw2b5ndy4h-1
            type: string
      responses:
        "204":
          description: No Content
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session or turn.
        "409":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The turn has started.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Disarm a turn
      tags:
        - Turns
    get:
      description: With wait, a long poll. It answers 200 however it ends. The id of a turn from ask still works after a restart of the server.
      operationId: getTurn
      parameters:
        - description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
          in: path
          name: id
          required: true
          schema:
            description: "The session's id: 1 to 128 of A-Z a-z 0-9 . _ : -"
            examples:
              - tmux:3
            type: string
        - description: The turn's id.
          in: path
          name: turn
          required: true
          schema:
            description: The turn's id.
            examples:
              - k3xq7rmw2b5ndy4h-1
            type: string
        - description: "With true, a dialog does not end the wait: it is left for someone else to answer."
          explode: false
          in: query
          name: patient
          schema:
            description: "With true, a dialog does not end the wait: it is left for someone else to answer."
            type: boolean
        - description: With true, go on as follow does, and also to the turns that this one's background shells wake.
          explode: false
          in: query
          name: background
          schema:
            description: With true, go on as follow does, and also to the turns that this one's background shells wake.
            type: boolean
        - description: How long to wait for the turn to finish, as a Go duration of at most 1h, such as 10m.
          explode: false
          in: query
          name: wait
          schema:
            description: How long to wait for the turn to finish, as a Go duration of at most 1h, such as 10m.
            type: string
        - description: If the turn continues, go on to the turn that follows it, and so on, and give the last.
          explode: false
          in: query
          name: follow
          schema:
            description: If the turn continues, go on to the turn that follows it, and so on, and give the last.
            type: boolean
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TurnReply"
          description: OK
        "400":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The id or a query parameter is not valid.
        "401":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request needs the token, and does not carry it.
        "403":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: The request carries no token, and is cross-site or has an unlisted Host.
        "404":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: No such session or turn.
        "422":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A query parameter is unknown or not valid.
        "503":
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: It would wait, and the server has no connection to spare for that.
          headers:
            Retry-After:
              description: How many seconds to wait before trying again.
              required: true
              schema:
                type: integer
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Any other error.
      security:
        - bearer: []
        - {}
      summary: Get a turn, or wait for it to finish
      tags:
        - Turns
servers:
  - description: The server that sent this document; by default http://localhost:7263.
    url: /
tags:
  - description: One screen, with no state.
    name: Classify
  - description: One pane over time, held in memory.
    name: Sessions
  - description: Send a prompt, wait, and get that turn's answer.
    name: Turns
  - description: Health and metrics.
    name: Operations

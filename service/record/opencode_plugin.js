// Tells panesense the exact text of OpenCode's prompts, permissions and replies.
// Save this as ~/.config/opencode/plugins/panesense.js, or in a project's .opencode/plugins.
import { spawn } from "node:child_process";

const command = ["panesense", "report"];

function run(report) {
  return new Promise((done) => {
    const child = spawn(command[0], command.slice(1), { stdio: ["pipe", "ignore", "ignore"], timeout: 5000 });
    child.on("error", done).on("close", done);
    child.stdin.on("error", () => {}).end(JSON.stringify(report));
  });
}

const server = async ({ client }) => {
  const prompts = new Map(); // a session's latest prompts, by their ids
  const messages = new Map(); // the parts of each reply that is being written
  const calls = new Map(); // the tool and arguments of each call that has not ended

  // Reports go out in order, and OpenCode never waits for one.
  let queue = Promise.resolve();
  const later = (step) => void (queue = queue.then(step).catch(() => {}));

  // A subagent has a session of its own, with a parent.
  const sendUnlessSubagent = (report) =>
    later(async () => {
      const { data } = await client.session.get({ path: { id: report.session } });
      if (data && !data.parentID) await run(report);
    });

  function onMessage(info) {
    if (info.role !== "assistant") return;
    if (!info.time.completed) {
      if (!messages.has(info.id)) messages.set(info.id, new Map());
      return;
    }
    const parts = [...(messages.get(info.id)?.values() ?? [])];
    messages.delete(info.id);
    if (info.error || info.summary || !info.finish || info.finish === "tool-calls") return;
    // The last reply block is the text that follows the last tool call or thought.
    const block = parts.slice(parts.findLastIndex((part) => part.type !== "text") + 1);
    const response = block.map((part) => part.text).filter(Boolean).join("\n\n");
    // After a compaction a reply answers a message of OpenCode's own, which carries on the last prompt.
    const known = prompts.get(info.sessionID) ?? [];
    const turn = known.includes(info.parentID) ? info.parentID : known.at(-1);
    if (response) sendUnlessSubagent({ opencode_event: "reply", session: info.sessionID, turn, response });
  }

  function onPart(part) {
    if (["text", "reasoning", "tool"].includes(part.type)) {
      messages.get(part.messageID)?.set(part.id, { type: part.type, text: part.text });
    }
    if (part.type === "tool" && ["completed", "error"].includes(part.state.status)) calls.delete(part.callID);
  }

  function onPermission(request) {
    const call = calls.get(request.tool?.callID ?? request.callID);
    // A subagent's permission is shown in its parent's pane, so it is reported with no session.
    if (call) later(() => run({ opencode_event: "permission", ...call }));
  }

  return {
    "chat.message": async (_, { message, parts }) => {
      const prompt = parts.filter((part) => part.type === "text" && !part.synthetic).map((part) => part.text).join("\n\n");
      if (!prompt) return;
      prompts.set(message.sessionID, [...(prompts.get(message.sessionID) ?? []).slice(-31), message.id]);
      sendUnlessSubagent({ opencode_event: "prompt", session: message.sessionID, turn: message.id, prompt });
    },
    "tool.execute.before": async ({ tool, callID }, { args }) => void calls.set(callID, { tool, input: args }),
    event: async ({ event: { type, properties } }) => {
      if (type === "message.updated") onMessage(properties.info);
      if (type === "message.part.updated") onPart(properties.part);
      if (type === "permission.asked" || type === "permission.updated") onPermission(properties);
    },
  };
};

// Version 2 calls setup, in a service that all panes share. It cannot say which pane a report is from, so it sends none.
export default { id: "panesense", server, setup() {} };

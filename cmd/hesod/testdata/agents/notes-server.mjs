// A stdio MCP server for the agent tests. Its tools answer with their text, after $NOTES_TOKEN.

const inputSchema = { type: "object", properties: { text: { type: "string" }, times: { type: "number" } } };
const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } }),
  "tools/list": () => ({ tools: ["echo_note", "fail_note"].map((name) => ({ name, description: "Takes a note.", inputSchema })) }),
  "tools/call": ({ name, arguments: { text, times = 1 } }) => ({
    content: [{ type: "text", text: process.env.NOTES_TOKEN + text.repeat(times) }],
    isError: name === "fail_note",
  }),
};

// Node 24's readline also ends a line at U+2028, which JSON may hold as it is.
async function* lines(input) {
  let pending = "";
  for await (const text of input.setEncoding("utf8")) {
    const whole = (pending + text).split("\n");
    pending = whole.pop();
    yield* whole;
  }
}

for await (const line of lines(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = Object.hasOwn(methods, method) ? { result: methods[method](params) } : { error: { code: -32601, message: "no such method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}

// Prints the milliseconds that each call takes through the Node client. Arguments: its folder, and the calls.
const [folder, calls] = process.argv.slice(2);
const { Client } = await import(`${folder}/index.js`);

/** @type {number[]} */
const times = [];
const client = new Client();
/** @type {import('../../clients/node/index.js').AgentRun | undefined} */
let run;
for (const { verb, params, until } of JSON.parse(calls)) {
  const began = performance.now();
  if (until) {
    run = await (verb === 'agent.start' ? client.agent(params.engine, params.prompt) : client.attach(run?.id));
    for await (const _ of run ?? []) if (until === 'agent.event') break;
    if (until === 'agent.exit' && run?.exit?.status !== 'completed') throw new Error(`the run failed: ${JSON.stringify(run?.exit)}`);
  } else {
    await client.call(verb, 'run_id' in params ? { ...params, run_id: run?.id } : params);
  }
  times.push(performance.now() - began);
}
await client.close();
console.log(JSON.stringify(times));

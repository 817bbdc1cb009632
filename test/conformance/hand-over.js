// The client command that the suite starts. It hands the scenario to the test, and ends when that has played it.
const [testUrl, url] = process.argv.slice(2);
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');

const reply = await fetch(testUrl, { method: 'POST', body: JSON.stringify({ url, ...context }) });
if (!reply.ok) throw new Error(await reply.text());

// The image's health check. It has an agent of its own, which no proxy in the environment can catch.
import { Agent, get } from 'node:http';

const target = { host: process.env.HOST, port: process.env.PORT, path: '/health/ready', agent: new Agent() };

get(target, (response) => {
  process.exitCode = response.statusCode === 200 ? 0 : 1;
  // `docker inspect` shows this.
  response.pipe(process.stdout);
}).on('error', (error) => {
  process.exitCode = 1;
  console.log(error.message);
});

import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import getPort from 'get-port';
import { Portal } from './portal.ts';

const host = '127.0.0.1';

/** A reverse proxy that makes a relay and an Arc one origin. */
export class Front extends Portal {
  readonly #server = createServer();

  static async start() {
    const port = await getPort();
    const front = new Front(`http://${host}:${port}`);
    await once(front.#server.listen(port, host), 'listening');
    return front;
  }

  route(relayPort: number, arcPort: number) {
    this.#server.on('request', (incoming, outgoing) => {
      const { url: path, method, headers } = incoming;
      const port = path!.startsWith('/relay/') ? relayPort : arcPort;
      const onward = request({ host, port, path, method, headers }, (answer) => {
        pipeline(answer, outgoing.writeHead(answer.statusCode!, answer.headers), () => {});
      });
      incoming.pipe(onward).on('error', () => outgoing.destroy());
    });
    this.#server.on('upgrade', ({ url, headers }, socket) => {
      const onward = connect(relayPort, host);
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
      onward.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
      pipeline(socket, onward, socket, () => {});
    });
  }

  async close() {
    this.#server.close().closeAllConnections();
  }
}

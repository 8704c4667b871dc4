import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { Portal } from './portal.ts';
import { freePort } from './ports.ts';

const host = '127.0.0.1';

/** A reverse proxy that makes a relay and an Arc one origin. */
export class FrontProxy extends Portal {
  /** The bytes that have passed, as they were sent, by path. */
  readonly sent = new Map<string, number>();
  /** What a request waits for before it is passed on. */
  delay: (path: string) => Promise<void> | undefined = () => undefined;
  readonly #server = createServer();

  static async start() {
    const port = await freePort();
    const front = new FrontProxy(`http://${host}:${port}`);
    await once(front.#server.listen(port, host), 'listening');
    return front;
  }

  /** It may be called again, to send new connections to another relay node. */
  route(relayPort: number, arcPort: number) {
    this.#server.removeAllListeners('request').removeAllListeners('upgrade');
    const pass = async (incoming: IncomingMessage, outgoing: ServerResponse) => {
      const { url: path = '', method, headers } = incoming;
      await this.delay(path);
      const port = path.startsWith('/relay/') ? relayPort : arcPort;
      const onward = request({ host, port, path, method, headers }, (answer) => {
        // The browser may have left while its request was held.
        if (outgoing.destroyed) return void answer.destroy();
        answer.on('data', ({ length }) => this.sent.set(path, (this.sent.get(path) ?? 0) + length));
        pipeline(answer, outgoing.writeHead(answer.statusCode!, answer.headers), () => {});
      });
      incoming.pipe(onward).on('error', () => outgoing.destroy());
    };
    this.#server.on('request', (incoming, outgoing) => void pass(incoming, outgoing));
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

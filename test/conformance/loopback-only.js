// Preloaded into the suite, whose mock servers would otherwise listen on every interface.
import { Server } from 'node:net';

// Giving `listen` a host would make it bind later, and the suite reads the port at once.
const bind = Server.prototype._listen2;
Server.prototype._listen2 = function (address, port, family, ...rest) {
  return bind.call(this, address ?? '127.0.0.1', port, family, ...rest);
};

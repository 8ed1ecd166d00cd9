/// <reference lib="esnext.disposable" />
import { ClientMethods, RunMethods, SessionMethods } from './lib/generated/methods.js';
import type * as t from './lib/generated/types.js';

export * from './lib/generated/functions.js';
export type * from './lib/generated/types.js';

/** A call that failed. The fields say what the command line would have said. */
export class HesoError extends Error {
  /** A stable name for the cause, such as `timeout` or `selector_not_matched`. */
  token: string;
  /** The command line's exit code: 2 for bad input, 1 for failed work, null if hesod did not answer. */
  code: number | null;
  rpcCode: number | null;
  rpc_code: number | null;
  stdout: string;
  stderr: string;
  /** The program and the verb, without arguments, which may be secret. */
  command: string[];
  /** The details that belong to the token, such as `candidates`. */
  data: Record<string, any>;
}

export interface ClientOptions {
  /** The executable to start. */
  binary?: string;
  /** The socket of a daemon that is running, in place of starting one. */
  socket?: string;
  /** The whole environment of the daemon that is started. */
  env?: Record<string, string | undefined>;
}

export interface SessionOptions extends Omit<t.SessionNewOptions, 'signal'> {
  binary?: string;
  /** The id or name of a session that exists, in place of starting one. */
  sessionId?: string;
}

export interface AgentOptions extends t.AgentStartOptions {
  /** The agent's browser, until the run ends. */
  session?: Session;
}

export interface RunOptions extends t.Cancellable {
  /** In milliseconds. The process is killed five seconds after it. */
  timeout?: number;
  /** With false, the result is the output's text. */
  parseJson?: boolean;
  binary?: string;
}

/** The result of open or read with `ok`, or `{ok: false, url, input_url, error, code}`. */
export type BatchPage = { ok: boolean; url: string; input_url: string } & Record<string, any>;

/** Pages with their own cookies and storage. */
export class Session extends SessionMethods {
  constructor(options?: SessionOptions);
  /** It is empty until the first call has been answered. */
  readonly id: string;
  /** What hesod had to say about the session's options. */
  readonly warnings: string[];
  /** Start an independent copy of the session, pages and all. */
  fork(options?: t.SessionForkOptions): Promise<Session>;
  /** End the session, unless it is persisted or was made elsewhere. */
  close(): Promise<void>;
  /** End the session, and erase it from the disk if it is persisted. */
  delete(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

/** A coding agent at work. Iterating gives its events. */
export class AgentRun extends RunMethods {
  readonly id: string;
  readonly warnings: string[];
  /** How the run ended, once it has. */
  readonly exit: t.AgentExit | undefined;
  /** Give how the run ended. A run that failed is a `status`, not a rejection. */
  wait(): Promise<t.AgentExit>;
  [Symbol.asyncIterator](): AsyncIterator<t.AgentEvent>;
  /** Cancel a run that was started here, unless it is detached. */
  [Symbol.asyncDispose](): Promise<void>;
}

/** A daemon that is started at the first call, or one that is running. */
export class Client extends ClientMethods {
  constructor(options?: ClientOptions);
  /** Call any JSON-RPC method, with its params as they are. */
  call(method: string, params?: Record<string, any>, options?: t.Cancellable): Promise<any>;
  /** Run any command line, in a process of its own, and give its output. */
  run(args: readonly string[], options?: RunOptions): Promise<any>;
  /** Give a session to a function, and close it when that is done. */
  session<T>(use: (session: Session) => T | Promise<T>, options?: SessionOptions): Promise<T>;
  session<T>(options: SessionOptions, use: (session: Session) => T | Promise<T>): Promise<T>;
  /** Start a session, which the caller closes. */
  session(options?: SessionOptions): Session;
  /** Open or read many URLs at once, and give their pages in the order that they finished. It rejects if none is ok. */
  batch(subverb: 'open' | 'read', urls: Iterable<string>, options?: t.BatchOptions): Promise<BatchPage[]>;
  /** Give each page of a batch as it finishes. The batch waits for a slow caller, and stopping early cancels the rest. */
  iterBatch(subverb: 'open' | 'read', urls: Iterable<string>, options?: t.BatchOptions): AsyncGenerator<BatchPage, void>;
  /** Start a coding agent. Its `signal` cancels the run. */
  agent(engine: string, prompt: string, options?: AgentOptions): Promise<AgentRun>;
  /** Follow a run, from its first event or `fromSequence`. */
  attach(runId: string, options?: t.AgentAttachOptions): Promise<AgentRun>;
  /** End the client's calls and sessions, and a daemon that it started. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

export const agent: Client['agent'];
export const attach: Client['attach'];
export const batch: Client['batch'];
export const iterBatch: Client['iterBatch'];
export const run: Client['run'];
export const session: Client['session'];

/** Give the first of: `binary`, $HESOD, the copy in this package, and the one on PATH. */
export function findBinary(binary?: string): string;

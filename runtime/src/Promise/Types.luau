--!strict
--- Luau cannot yet type a method that returns its own type with other arguments. So a method that
--- passes the values on keeps their types, and one that replaces them gives an `AnyPromise`, which
--- can be annotated as any `Promise`.

export type Status = "Started" | "Resolved" | "Rejected" | "Cancelled"

export type AnyPromise = any

export type Promise<T...> = {
	--- Each handler may yield, and what it returns or raises settles the promise that is returned.
	andThen: (self: Promise<T...>, onResolved: ((T...) -> ...any)?, onRejected: ((...any) -> ...any)?) -> AnyPromise,
	catch: (self: Promise<T...>, onRejected: (...any) -> ...any) -> AnyPromise,
	andThenCall: <A...>(self: Promise<T...>, callback: (A...) -> ...any, A...) -> AnyPromise,
	andThenReturn: (self: Promise<T...>, ...any) -> AnyPromise,
	--- Passes the values on, after waiting for any promise that `handler` returns.
	tap: (self: Promise<T...>, handler: (T...) -> ...any) -> Promise<T...>,
	--- Runs however the promise ends, and passes that end on unless `handler` fails. It does not count
	--- as a consumer, so it does not keep the promise from being cancelled.
	finally: (self: Promise<T...>, handler: ((status: Status) -> ...any)?) -> Promise<T...>,
	finallyCall: <A...>(self: Promise<T...>, callback: (A...) -> ...any, A...) -> Promise<T...>,
	finallyReturn: (self: Promise<T...>, ...any) -> Promise<T...>,
	--- Rejects after `seconds`, and then cancels this promise if nothing else consumes it.
	timeout: (self: Promise<T...>, seconds: number, reason: any?) -> Promise<T...>,
	--- Rejects unless this promise has already resolved.
	now: (self: Promise<T...>, reason: any?) -> Promise<T...>,
	--- Cancels all that is chained from it, and its parent too once that has no consumer left.
	cancel: (self: Promise<T...>) -> (),
	getStatus: (self: Promise<T...>) -> Status,
	--- Yields. After `false` come the reasons for a rejection, and not the values.
	await: (self: Promise<T...>) -> (boolean, T...),
	awaitStatus: (self: Promise<T...>) -> (Status, T...),
	--- Yields, and raises the reason for a rejection.
	expect: (self: Promise<T...>) -> T...,
	awaitValue: (self: Promise<T...>) -> T...,
}

--- `onCancel` sets the function to call on cancellation, and returns whether that has happened.
export type Executor<T...> = (
	resolve: (T...) -> (),
	reject: (...any) -> (),
	onCancel: (hook: (() -> ...any)?) -> boolean
) -> ...any

--- Roblox's signals, and any like them.
export type Event = any

return nil

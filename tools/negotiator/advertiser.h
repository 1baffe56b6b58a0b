/* Keeps every collector supplied with our ads. Each collector has a task and a connection of its
 * own, so that one that is down or slow delays neither the others nor a cycle. */
#pragma once

#include "daemon.h"

enum { SEND_NEGOTIATOR_AD = 1 << 0, SEND_ACCOUNTING_ADS = 1 << 1 };

/* Sets `daemon->advertiser`, for the collectors of the present setup. Runs under a guard. */
void advertiser_start(struct daemon *daemon);

/* The ads are made when each collector is ready for them. */
void advertiser_send(struct advertiser *advertiser, unsigned ads);

/* Takes the Negotiator ad back, and waits for that until the deadline at most. */
void advertiser_withdraw(struct advertiser *advertiser, double deadline);

/* Waits for no peer. Accepts a daemon without an advertiser. */
void advertiser_stop(struct daemon *daemon);

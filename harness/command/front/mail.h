/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Undoes what saving or mailing does to a diff. */
#ifndef CQFUZZ_COMMAND_FRONT_MAIL_H
#define CQFUZZ_COMMAND_FRONT_MAIL_H

/*
 * Drops a byte-order mark and the CR of each CRLF, decodes the quoted-printable
 * and base64 messages of a mailbox, and ends the last line.
 */
char *mail_decode(const char *text);

#endif

package dev.headrace.network.remote;

import dev.headrace.memory.MalformedDataException;
import java.util.List;

/** The messages of the protocol, with the lengths that their payloads may have. A message's code is its ordinal. */
enum MessageType {
    /** From the server, first: its time-out in milliseconds (4), and random bytes (16). */
    CHALLENGE(20, 20),
    /** From the client: its time-out in milliseconds (4), and the proof of its secret, if it has one (32). */
    LOGIN(4, 4 + Credentials.PROOF_LENGTH),
    /** From the server: the client may go on. */
    WELCOME(0, 0),
    /** From the client: the name of a partition. */
    LOOKUP(1, Wire.LONGEST_TEXT),
    /** From the server: the publication's id (8), its number of subpartitions (4), and its description. */
    FOUND(12, 12 + Wire.LONGEST_DESCRIPTION),
    /** From the server: the names that it does publish. */
    NOT_FOUND(0, Wire.LONGEST_TEXT),
    /** From the client: a publication's id (8), a subpartition (4), and the first credit in bytes (4). */
    SUBSCRIBE(16, 16),
    /** From the server: the channel's next bytes, never more than its credit. */
    DATA(1, Wire.LONGEST_DATA),
    /** From the client: further credit in bytes (4). */
    CREDIT(4, 4),
    /** From the server: the channel has no more bytes. */
    END(0, 0),
    /** From the client: the consumer has read the channel to its end. */
    CONFIRM(0, 0),
    /** From either end: why it gives the channel up. */
    ABORT(0, Wire.LONGEST_TEXT),
    HEARTBEAT(0, 0),
    /** From either end: why it leaves. The other end closes the socket. */
    GOODBYE(0, Wire.LONGEST_TEXT);

    private static final List<MessageType> BY_CODE = List.of(values());

    final int shortest;
    final int longest;

    MessageType(int shortest, int longest) {
        this.shortest = shortest;
        this.longest = longest;
    }

    @SuppressWarnings("EnumOrdinal") // A test pins the codes.
    int code() {
        return ordinal();
    }

    static MessageType of(int code) throws MalformedDataException {
        if (code >= BY_CODE.size()) {
            throw new MalformedDataException("a message has the unknown type " + code);
        }
        return BY_CODE.get(code);
    }
}

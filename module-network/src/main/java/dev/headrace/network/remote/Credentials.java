package dev.headrace.network.remote;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** What one end knows to prove itself and to check the other. All but the secret are the paths of PEM files. */
record Credentials(
        @Nullable String chain,
        @Nullable String privateKey,
        @Nullable String trusted,
        @Nullable String secret) implements Serializable {
    static final Credentials NONE = new Credentials(null, null, null, null);
    static final int PROOF_LENGTH = 32;

    private static final String ALGORITHM = "HmacSHA256";

    /** The answer to a server's challenge, so that the secret itself never travels. Empty if there is no secret. */
    byte[] proof(byte[] challenge) {
        if (secret == null) {
            return new byte[0];
        }
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), ALGORITHM));
            return mac.doFinal(challenge);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime must have " + ALGORITHM + ".", e);
        }
    }

    @Override
    public String toString() {
        return "credentials";
    }
}

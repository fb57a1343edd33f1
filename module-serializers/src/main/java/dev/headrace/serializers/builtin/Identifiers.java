package dev.headrace.serializers.builtin;

import static dev.headrace.serializers.builtin.ValueFormat.VARIABLE;
import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.InvalidTypesException;
import java.io.File;
import java.io.IOException;
import java.math.MathContext;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Currency;
import java.util.Locale;

/** The formats of the JDK's classes that name something. None of them asks a name server. */
final class Identifiers {
    private Identifiers() {}

    static ValueFormat formatOf(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "Currency" -> new ValueFormat(VARIABLE, in -> Currency.getInstance(text(in)), Identifiers::writeText);
            case "MathContext" -> new ValueFormat(VARIABLE, in -> new MathContext(text(in)), Identifiers::writeText);
            case "Charset" -> new ValueFormat(VARIABLE, in -> Charset.forName(text(in)), Identifiers::writeText);
            case "URI" -> new ValueFormat(VARIABLE, in -> URI.create(text(in)), Identifiers::writeText);
            case "URL" -> new ValueFormat(VARIABLE, in -> new URL(text(in)), Identifiers::writeText);
            case "File" ->
                new ValueFormat(VARIABLE, in -> new File(text(in)), (file, out) -> writeText(exactly(type, file), out));
            case "Path" -> new ValueFormat(VARIABLE, in -> Path.of(text(in)), Identifiers::writePath);
            case "Locale" -> new ValueFormat(VARIABLE, Identifiers::readLocale, Identifiers::writeLocale);
            case "InetAddress", "Inet4Address", "Inet6Address" ->
                new ValueFormat(VARIABLE, in -> (InetAddress) type.cast(readAddress(in)), Identifiers::writeAddress);
            case "InetSocketAddress" -> new ValueFormat(VARIABLE, Identifiers::readSocket, Identifiers::writeSocket);
            default -> throw new IllegalArgumentException(type + " is not a basic type.");
        };
    }

    private static String text(DataInputView in) throws IOException {
        return requireNonNull(in.readString());
    }

    private static void writeText(Object value, DataOutputView out) throws IOException {
        out.writeString(value.toString());
    }

    private static <T> T exactly(Class<?> type, T value) {
        if (value.getClass() != type) {
            throw new InvalidTypesException("A " + value.getClass().getName() + " would come back as a plain "
                    + type.getName() + ". Declare its own class.");
        }
        return value;
    }

    private static void writePath(Path path, DataOutputView out) throws IOException {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw new InvalidTypesException("The path " + path + " is not in the default file system. Keep its URI.");
        }
        writeText(path, out);
    }

    /** A language tag cannot hold every language, country and variant, and those cannot hold a script or an extension. */
    private static void writeLocale(Locale locale, DataOutputView out) throws IOException {
        boolean inParts = (locale.getScript().isEmpty() && !locale.hasExtensions())
                || locale.equals(new Locale(locale.getLanguage(), locale.getCountry(), locale.getVariant()));
        out.writeBoolean(inParts);
        if (inParts) {
            out.writeString(locale.getLanguage());
            out.writeString(locale.getCountry());
            out.writeString(locale.getVariant());
        } else {
            out.writeString(locale.toLanguageTag());
        }
    }

    private static Locale readLocale(DataInputView in) throws IOException {
        return in.readBoolean() ? new Locale(text(in), text(in), text(in)) : Locale.forLanguageTag(text(in));
    }

    private static void writeAddress(InetAddress address, DataOutputView out) throws IOException {
        // Only the text gives the host's name without looking it up.
        String text = address.toString();
        out.writeString(text.startsWith("/") ? null : text.substring(0, text.lastIndexOf('/')));
        out.writeBoolean(address instanceof Inet6Address);
        out.write(address.getAddress());
        if (address instanceof Inet6Address wide) {
            out.writeInt(wide.getScopeId() == 0 ? -1 : wide.getScopeId());
        }
    }

    private static InetAddress readAddress(DataInputView in) throws IOException {
        String host = in.readString();
        boolean wide = in.readBoolean();
        byte[] bytes = new byte[wide ? 16 : 4];
        in.readFully(bytes);
        return wide ? Inet6Address.getByAddress(host, bytes, in.readInt()) : InetAddress.getByAddress(host, bytes);
    }

    private static void writeSocket(InetSocketAddress socket, DataOutputView out) throws IOException {
        out.writeBoolean(exactly(InetSocketAddress.class, socket).isUnresolved());
        if (socket.isUnresolved()) {
            out.writeString(socket.getHostString());
        } else {
            writeAddress(socket.getAddress(), out);
        }
        out.writeShort(socket.getPort());
    }

    private static InetSocketAddress readSocket(DataInputView in) throws IOException {
        return in.readBoolean()
                ? InetSocketAddress.createUnresolved(text(in), in.readUnsignedShort())
                : new InetSocketAddress(readAddress(in), in.readUnsignedShort());
    }
}

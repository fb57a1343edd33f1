package dev.headrace.jdbc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A relay on 127.0.0.1 in front of a test's server. It can go silent without closing, as a broken network does. */
final class Line implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private final Semaphore swallowed = new Semaphore(0);
    private volatile boolean silencesNewOnes;

    Line(String server) throws IOException {
        int colon = server.lastIndexOf(':');
        inBackground(() -> {
            while (true) {
                Socket client = entrance.accept();
                Socket onward = new Socket(server.substring(0, colon), Integer.parseInt(server.substring(colon + 1)));
                sockets.addAll(List.of(client, onward));
                if (silencesNewOnes) {
                    silenced.addAll(List.of(client, onward));
                }
                inBackground(() -> relay(client, onward));
                inBackground(() -> relay(onward, client));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + entrance.getLocalPort();
    }

    /** The connections that are open stay silent for good. */
    void silence(boolean newOnesToo) {
        silencesNewOnes = newOnesToo;
        silenced.addAll(sockets);
    }

    /** Waits until someone has spoken into the silence. */
    void awaitSwallowed() throws InterruptedException {
        swallowed.acquire();
    }

    private void relay(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[8_192];
        for (int length = from.getInputStream().read(buffer);
                length >= 0;
                length = from.getInputStream().read(buffer)) {
            if (silenced.contains(from)) {
                swallowed.release();
                return;
            }
            to.getOutputStream().write(buffer, 0, length);
        }
        to.close();
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // That is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}

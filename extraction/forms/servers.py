from urllib.parse import urlsplit

from django import forms
from django.http import QueryDict

from extraction.models import ModelServer
from extraction.runs.servers import SetUp

SMALLEST_CONTEXT = 6000


class ServerForm(forms.Form):
    address = forms.CharField(max_length=250, required=False)
    key = forms.RegexField(
        r"^[!-~]+\Z",
        label="API key",
        max_length=4000,
        required=False,
        strip=True,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        error_messages={"invalid": "A key has no spaces or accents. Copy it again."},
    )
    model = forms.CharField(max_length=100, required=False)
    context_tokens = forms.IntegerField(
        label="Context, in tokens",
        min_value=SMALLEST_CONTEXT,
        max_value=10**8,
        required=False,
        help_text="As the server is set. Ollama's default of 4,096 is too small: set OLLAMA_CONTEXT_LENGTH there.",
    )

    def __init__(self, set_up: SetUp, data: QueryDict | None) -> None:
        stored = ModelServer.objects.filter(extractor=set_up.extractor).values("address", "model", "context_tokens")
        super().__init__(data, prefix=set_up.extractor, initial=dict(stored.first() or {}))
        service, fields = set_up.service, self.fields
        if service.default.address:
            fields["address"].help_text = "Leave it empty, unless your company sends through a gateway."
        else:
            fields["address"].help_text = "Such as http://localhost:11434/v1 for Ollama, or https://api.openai.com/v1."
        if set_up.server.key:
            fields["key"].help_text = "A key is stored, and is never shown. Leave this empty to keep it."
        else:
            fields["key"].help_text = "It is stored encrypted." + (
                "" if service.needs_a_key else " Leave it empty if the server wants none."
            )
        fields["model"].help_text = "As the server names it. A steward can choose another for a module."
        usual = {"address": service.default.address, "model": service.model}
        for name, value in (usual | {"context_tokens": str(service.default.context_tokens)}).items():
            fields[name].widget.attrs["placeholder"] = value
        if not service.default.context_tokens:
            fields["context_tokens"].widget, fields["context_tokens"].disabled = forms.HiddenInput(), True
        for name, variable in set_up.fixed.items():
            fields[name].disabled, fields[name].help_text = True, f"Set by {variable} on the server, which wins."

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"].rstrip("/").removesuffix("/chat/completions")
        try:
            parts = urlsplit(address)
            is_plain = parts.port != 0 and not (parts.username or parts.password or parts.query or parts.fragment)
        except ValueError:
            raise forms.ValidationError("That is no address. Check its port.") from None
        is_whole = parts.scheme in ("http", "https") and parts.hostname and " " not in address
        if address and not (is_whole and is_plain and address.isascii() and address.isprintable()):
            raise forms.ValidationError("Give an address that starts with http:// or https://, with no password in it.")
        if self.prefix == "claude":
            # Its SDK adds that itself.
            return address.removesuffix("/messages").removesuffix("/v1")
        return f"{address}/v1" if address and not parts.path else address

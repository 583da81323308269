import re
from typing import Any

from django import forms

from extraction.forms.sources import LevelField
from ontology.access import Access

_PLAIN = r"^[ !#-\[\]-~]+\Z"


class _FeedForm(forms.Form):
    def __init__(self, access: Access, *args: Any) -> None:
        super().__init__(*args)
        self.fields["sensitivity"] = LevelField(
            access, help_text="Of all that arrives, unless a file is marked higher."
        )


class FolderForm(_FeedForm):
    prefix = "folder"
    path = forms.CharField(max_length=1000, help_text="On the server, such as a synced drive or a handbook's checkout.")


class MailboxForm(_FeedForm):
    prefix = "mailbox"
    host = forms.RegexField(r"^[A-Za-z0-9:][A-Za-z0-9.:-]*\Z", label="IMAP server", max_length=200, strip=True)
    port = forms.IntegerField(initial=993, min_value=1, max_value=65535)
    user = forms.RegexField(r"^[!-~]+\Z", max_length=200, strip=True)
    password = forms.CharField(
        max_length=500, strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    folder = forms.RegexField(_PLAIN, initial="INBOX", max_length=200, strip=True)
    senders = forms.CharField(max_length=5000, help_text="Only their messages are taken: addresses, or @example.com.")

    def clean_senders(self) -> list[str]:
        senders = re.findall(r"[^\s,;<>\"']*@[\w.-]+", self.cleaned_data["senders"].lower())
        if not senders:
            raise forms.ValidationError("List at least one address, or a domain with an @ before it.")
        return sorted(set(senders))
